import { Button } from '@fluentui/react-components';
import { type ReactNode, useRef } from 'react';
import { type Line, linesOf, type Section, shownIn } from '../../core/briefing.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import { useToast } from '../shell/toast.tsx';
import { type Change, EditLine } from './edit-line.tsx';
import { LineWords } from './line.tsx';
import { SendBriefing } from './send.tsx';
import { BriefingSheet, Lines } from './sheet.tsx';

const REASONS: Record<NonNullable<Line['leftOut']>, string> = {
  cut: 'You cut it',
  learned: 'You usually cut lines like it',
  private: 'It looks private',
  unconfirmed: 'You have not confirmed it',
  room: 'There was no room',
};

function ToEdit({ section, change }: { section: Section; change: Change }): ReactNode {
  const toast = useToast();
  const frame = useRef<HTMLDivElement>(null);
  const shown = shownIn(section);
  const leftOut = section.lines.filter((line) => line.leftOut);

  async function keep({ id }: Line, wanted: boolean): Promise<void> {
    // The button is about to go, and would take the keyboard's place with it.
    frame.current?.focus({ preventScroll: true });
    if ((await change({ line: id, keep: wanted })) && !wanted)
      toast({ text: 'Cut', undo: () => change({ line: id, keep: true }) });
  }

  return (
    <div ref={frame} tabIndex={-1}>
      <Lines lines={shown}>
        {(line, group) => (
          <EditLine line={line} group={group} shown={shown} change={change} onCut={() => keep(line, false)} />
        )}
      </Lines>
      {leftOut.length > 0 && (
        <details>
          <summary className="small">{leftOut.length} left out</summary>
          <Lines lines={leftOut}>
            {(line, group) => (
              <>
                <LineWords line={line} group={group} />
                <div className="line-tools row">
                  <span className="quiet small">{line.leftOut && REASONS[line.leftOut]}</span>
                  <Button size="small" aria-label={`Keep: ${line.text}`} onClick={() => keep(line, true)}>
                    Keep
                  </Button>
                </div>
              </>
            )}
          </Lines>
        </details>
      )}
    </div>
  );
}

/** A stored briefing, to cut, reorder, reword and send. */
export function BriefingEditor({ id }: { id: string }): ReactNode {
  const { run } = useCommand();
  const change: Change = (body) => run((api) => api('PATCH /briefings/:id', { id, body }));
  return (
    <Loaded reply={useReply('GET /briefings/:id', { id })} what="this briefing">
      {(briefing) => (
        <>
          <BriefingSheet briefing={briefing}>{(section) => <ToEdit section={section} change={change} />}</BriefingSheet>
          {linesOf(briefing).length > 0 && <SendBriefing key={id} briefing={briefing} />}
        </>
      )}
    </Loaded>
  );
}
