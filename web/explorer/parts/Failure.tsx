import { needsToken } from '../api';
import { TokenForm } from './TokenForm';

export function Failure({ error }: { error?: Error }) {
  if (needsToken(error)) return <TokenForm />;
  return error && <p role="alert">{error.message}</p>;
}
