import { textAt, unpackTexts, type TextColumn } from './textColumn';

/** A key as people paste it: in any case, and perhaps as the address of a DOI, an ORCID or an OpenAlex id. */
export function looseKey(key: string): string {
  return key
    .trim()
    .toLowerCase()
    .replace(/^(https?:\/\/)?(www\.|dx\.)?(doi|orcid|openalex)\.org\/|^(doi|orcid):\s*/, '');
}

/** Finds the main key from any key that a row has ever had. A key that two rows share finds neither. */
export function keyFinder(keys: TextColumn, others: TextColumn[]): (key: string) => string | undefined {
  const rows = new Map<string, number>();
  const SHARED = -1;
  for (const column of [keys, ...others]) {
    unpackTexts(column).forEach((text, row) => {
      for (const key of text ? text.split('\n').map(looseKey) : [])
        rows.set(key, (rows.get(key) ?? row) === row ? row : SHARED);
    });
  }
  return (key) => {
    const row = rows.get(looseKey(key)) ?? SHARED;
    return row === SHARED ? undefined : textAt(keys, row);
  };
}
