import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { ReplyOf } from '../../../core/api/index.ts';
import { cell, type Register } from '../../../core/register.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { counted } from '../../wording/numbers.ts';
import '../../records/records.css';

const ROWS_SHOWN = 100;

function Kept({ register, lessons }: { register: Register; lessons: ReplyOf<'GET /registers'>['lessons'] }): ReactNode {
  const { id, name, path, problem, columns, rows } = register;
  const { busy, run } = useCommand();
  return (
    <section className="surface stack">
      <div className="row wrap">
        <h2 className="grow">{name}</h2>
        <Button disabledFocusable={busy} onClick={() => run((api) => api('DELETE /registers/:id', { id }))}>
          Stop keeping
        </Button>
      </div>
      <p className="quiet small register-path">
        {path}
        {!problem && ` · ${counted(rows.length, 'row')}`}
        {rows.length > ROWS_SHOWN && `, the first ${ROWS_SHOWN} shown`}
      </p>
      {problem ? (
        <p className="danger">{problem}</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the table scrolls, and must do so by keyboard too
        <section className="register-rows" aria-label={`Rows of ${name}`} tabIndex={0}>
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {[...rows.slice(0, ROWS_SHOWN).entries()].map(([place, row]) => (
                <tr key={place}>
                  {columns.map((column) => (
                    <td key={column}>{cell(row, column)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {lessons.map(({ words, column }) => (
        <div key={words} className="row">
          <p className="grow">
            Learned from you: “{words}” means {column}.
          </p>
          <Button
            appearance="subtle"
            aria-label={`Forget “${words}”`}
            onClick={() => run((api) => api('POST /registers/:id/forget', { id, body: { words } }))}
          >
            Forget
          </Button>
        </div>
      ))}
    </section>
  );
}

function Add({ folders }: { folders: string[] }): ReactNode {
  const { busy, run } = useCommand();
  const [body, setBody] = useState({ name: '', path: '' });
  const where = folders.length > 0 ? `It must be in ${folders.join(' or ')}.` : 'No folder is allowed yet.';
  return (
    <form
      className="surface stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await run((api) => api('POST /registers', { body }))) setBody({ name: '', path: '' });
      }}
    >
      <h2>Add a register</h2>
      <Field label="Name" hint="What people call it in their mail, such as “staff page”." required>
        <Input value={body.name} maxLength={100} onChange={(_, { value }) => setBody({ ...body, name: value })} />
      </Field>
      <Field
        className="register-path"
        label="File"
        hint={`The full path of a CSV, JSON or YAML file on Radar’s server. ${where} An admin can allow more folders, under Policy.`}
        required
      >
        <Input value={body.path} onChange={(_, { value }) => setBody({ ...body, path: value })} />
      </Field>
      <div className="row">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          Add
        </Button>
      </div>
    </form>
  );
}

export default function Registers(): ReactNode {
  return (
    <div className="sheet stack">
      <h1>Registers</h1>
      <p className="quiet">
        A staff page, a speaker list, a programme. When someone mails you a correction, Radar prepares the change for
        your approval. In a git checkout it also commits it.
      </p>
      <Loaded reply={useReply('GET /registers', {})} what="your registers">
        {({ registers, folders, lessons }) => (
          <>
            {registers.map((one) => (
              <Kept key={one.id} register={one} lessons={lessons.filter(({ register }) => register === one.id)} />
            ))}
            <Add folders={folders} />
          </>
        )}
      </Loaded>
    </div>
  );
}
