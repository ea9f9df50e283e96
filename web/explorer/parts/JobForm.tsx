import { useState, type FormEvent, type ReactNode } from 'react';
import { useAddress } from '../address';
import { ask } from '../api';
import type { Job } from '../useJob';
import { Failure } from './Failure';

/** Reads a form's fields. A blank one is undefined, so that the API's default applies. */
function fieldsOf(form: FormData) {
  const text = (name: string) => (form.get(name) as string | null)?.trim() || undefined;
  const number = (name: string) => (text(name) === undefined ? undefined : Number(text(name)));
  const numbers = (name: string) =>
    text(name)
      ?.split(/[\s,;]+/)
      .filter(Boolean)
      .map((item) => {
        if (item.toLowerCase() === 'none') return null;
        if (Number.isNaN(Number(item))) throw new Error(`"${item}" in ${name} is not a number.`);
        return Number(item);
      });
  const filter = () => ({ search: text('search'), from: text('from'), to: text('to') });
  return { form, text, number, numbers, filter };
}

interface FormProps {
  mutation: string;
  inputType: string;
  action: string;
  inputOf: (fields: ReturnType<typeof fieldsOf>) => object | Promise<object>;
  children: ReactNode;
}

/** Starts a job, and puts its id in the address. */
export function JobForm({ mutation, inputType, action, inputOf, children }: FormProps) {
  const { change } = useAddress();
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: Error }>({});
  const submit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    setState({ busy: true });
    try {
      const input = await inputOf(fieldsOf(new FormData(event.currentTarget)));
      const query = `mutation ($input: ${inputType}!) { job: ${mutation}(input: $input) { id } }`;
      change({ job: (await ask<{ job: Job }>({ query, variables: { input } })).job.id });
      setState({});
    } catch (failure) {
      setState({ error: failure as Error });
    }
  };
  return (
    <>
      <form className="row" onSubmit={(event) => void submit(event)}>
        {children}
        <button className="main" disabled={busy}>
          {action}
        </button>
      </form>
      <Failure error={error} />
    </>
  );
}

export function FilterFields() {
  return (
    <>
      <label>
        Only papers with the words <input name="search" />
      </label>
      <label>
        From year <input name="from" type="number" />
      </label>
      <label>
        To year <input name="to" type="number" />
      </label>
    </>
  );
}
