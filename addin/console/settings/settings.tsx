import { SettingsRegular } from '@fluentui/react-icons';
import type { ComponentType, ReactNode } from 'react';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import type { Page } from '../page.ts';
import { AskingSection } from './asking.tsx';
import { AutonomySection } from './autonomy.tsx';
import { BriefingSection } from './briefing.tsx';
import { ByTypeSection } from './by-type.tsx';
import { InterruptionsSection } from './interruptions.tsx';
import { LearningSection } from './learning.tsx';
import { PolicySection } from './locks.tsx';
import { MeetingsSection } from './meetings.tsx';
import { PrioritiesSection } from './priorities.tsx';
import { ProfileSection } from './profile.tsx';
import type { SectionProps } from './section.tsx';
import { SpecialistsSection } from './specialists.tsx';
import './settings.css';

/** In the order shown. To add one, export it from its own file and list it here. */
const SECTIONS: Record<string, ComponentType<SectionProps>> = {
  PolicySection,
  AskingSection,
  ByTypeSection,
  InterruptionsSection,
  AutonomySection,
  SpecialistsSection,
  MeetingsSection,
  BriefingSection,
  LearningSection,
  PrioritiesSection,
  ProfileSection,
};

function SettingsView(): ReactNode {
  return (
    <div className="sheet stack">
      <h1>Settings</h1>
      <Loaded reply={useReply('GET /settings', {})} what="your settings">
        {(settings) => Object.entries(SECTIONS).map(([name, Section]) => <Section key={name} settings={settings} />)}
      </Loaded>
    </div>
  );
}

export const settingsPage: Page = { id: 'settings', title: 'Settings', icon: SettingsRegular, View: SettingsView };
