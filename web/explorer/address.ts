import { useSearchParams } from 'wouter';

/** A view keeps its state in the address, so that it can be bookmarked and shared. */
export function useAddress() {
  const [parameters, setParameters] = useSearchParams();
  const change = (changes: Record<string, string | string[]>) =>
    setParameters((current) => {
      const next = new URLSearchParams(current);
      for (const [name, values] of Object.entries(changes)) {
        next.delete(name);
        for (const value of [values].flat().filter(Boolean)) next.append(name, value);
      }
      return next;
    });
  return { parameters, change, network: parameters.get('network') ?? '' };
}

export function addressOf(path: string, parameters: Record<string, string | undefined>): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
