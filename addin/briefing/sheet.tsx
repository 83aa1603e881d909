import type { ReactNode } from 'react';
import { type Briefing, type Line, overflowOf, runsOf, type Section, shownIn } from '../../core/briefing.ts';
import { LineWords } from './line.tsx';
import './briefing.css';

interface LinesProps {
  lines: Line[];
  children?(line: Line, group?: string): ReactNode;
}

const inWords = (line: Line, group?: string): ReactNode => <LineWords line={line} group={group} />;

/** The list is flat, so that a line keeps the focus when it is moved out of its group. */
export function Lines({ lines, children = inWords }: LinesProps): ReactNode {
  return (
    <ul>
      {runsOf(lines).flatMap(({ group, lines: run }) =>
        run.map((line, index) => (
          <li key={line.id}>
            {group && index === 0 && <p className="line-group">{group}</p>}
            <div className={`briefing-line ${group ? 'grouped' : ''}`}>{children(line, group)}</div>
          </li>
        )),
      )}
    </ul>
  );
}

function ToRead({ section }: { section: Section }): ReactNode {
  const leftOut = section.lines.filter((line) => line.leftOut);
  return (
    <>
      <Lines lines={shownIn(section)} />
      {leftOut.length > 0 && (
        <details className="small">
          <summary>{overflowOf(section) ?? `${leftOut.length} left out`}</summary>
          <Lines lines={leftOut} />
        </details>
      )}
    </>
  );
}

interface Props {
  briefing: Briefing;
  /** Stands beside the title. */
  action?: ReactNode;
  /** Shows a section's lines, where they are more than to be read. */
  children?(section: Section): ReactNode;
}

export function BriefingSheet({ briefing, action, children }: Props): ReactNode {
  const { title, about, remarks, sections } = briefing;
  return (
    <article className="briefing stack" aria-label={title}>
      <div className="briefing-head">
        <div>
          <h2>{title}</h2>
          <p className="quiet">{about}</p>
        </div>
        {action}
      </div>
      {remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      {sections.map((section) => (
        <section key={section.id} className="briefing-section">
          <h3>{section.title}</h3>
          {children ? children(section) : <ToRead section={section} />}
        </section>
      ))}
    </article>
  );
}
