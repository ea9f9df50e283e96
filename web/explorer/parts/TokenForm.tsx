import type { FormEvent } from 'react';

/** An empty token forgets a wrong one, which a public server would go on refusing. */
export function TokenForm() {
  const keep = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    sessionStorage.setItem('token', new FormData(event.currentTarget).get('token') as string);
    location.reload();
  };
  return (
    <form className="row" onSubmit={keep}>
      <label>
        This needs the server's CITELOOM_TOKEN <input name="token" type="password" />
      </label>
      <button className="main">Enter</button>
      {sessionStorage.getItem('token') && <p role="alert">That token is wrong. Enter another, or none.</p>}
    </form>
  );
}
