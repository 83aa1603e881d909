import { Button, Input } from '@fluentui/react-components';
import { ArrowDownRegular, ArrowUpRegular, DismissRegular, EditRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import { type Edit, type Line, LONGEST_LINE } from '../../core/briefing.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { LineWords } from './line.tsx';

/** Resolves to whether it worked. */
export type Change = (edit: Edit) => Promise<boolean>;

function Rewording({ line, change, onEnd }: { line: Line; change: Change; onEnd(): void }): ReactNode {
  const [text, setText] = useState(line.text);
  const { original } = line;
  const save = async (words: string): Promise<unknown> => (await change({ line: line.id, text: words })) && onEnd();
  return (
    <form
      className="rewording row wrap"
      onKeyDown={({ key }) => key === 'Escape' && onEnd()}
      onSubmit={(event) => {
        event.preventDefault();
        void save(text);
      }}
    >
      <Input
        aria-label="Your wording"
        autoFocus
        required
        pattern=".*\S.*"
        maxLength={LONGEST_LINE}
        value={text}
        onChange={(_, { value }) => setText(value)}
      />
      <Button type="submit" size="small" appearance="primary">
        Save
      </Button>
      <Button size="small" onClick={onEnd}>
        Cancel
      </Button>
      {original && (
        <Button size="small" appearance="subtle" onClick={() => save(original)}>
          Use Radar’s words
        </Button>
      )}
    </form>
  );
}

interface Props {
  line: Line;
  group?: string;
  /** The lines of its section that are shown, itself among them. */
  shown: Line[];
  change: Change;
  onCut(): void;
}

export function EditLine({ line, group, shown, change, onCut }: Props): ReactNode {
  const [opener, setOpener] = useState<Element | null>(null);
  const place = shown.indexOf(line);
  const moveBefore = (other?: Line): unknown => change({ line: line.id, before: other?.id ?? null });

  function endRewording(): void {
    if (opener instanceof HTMLElement) opener.focus();
    setOpener(null);
  }

  return (
    <>
      <LineWords line={line} group={group} />
      <fieldset className="line-tools" aria-label={line.text}>
        <IconButton
          icon={ArrowUpRegular}
          label="Move up"
          disabled={place === 0}
          onClick={() => moveBefore(shown[place - 1])}
        />
        <IconButton
          icon={ArrowDownRegular}
          label="Move down"
          disabled={place === shown.length - 1}
          onClick={() => moveBefore(shown[place + 2])}
        />
        <IconButton
          icon={EditRegular}
          label="Reword"
          expanded={opener !== null}
          onClick={() => setOpener(opener ? null : document.activeElement)}
        />
        <IconButton icon={DismissRegular} label="Cut" onClick={onCut} />
      </fieldset>
      {opener && <Rewording line={line} change={change} onEnd={endRewording} />}
    </>
  );
}
