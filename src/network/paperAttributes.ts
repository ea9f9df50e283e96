import { uniqBy } from 'es-toolkit';
import { looseName } from '../wording';
import type { Network } from './network';
import { hasText, textAt } from './textColumn';

/** The attributes for which a paper has a value. */
export function attributesOf({ papers }: Network, paper: number): { name: string; value: string }[] {
  return [...papers.attributes]
    .filter(([, column]) => hasText(column, paper))
    .map(([name, column]) => ({ name, value: textAt(column, paper) }));
}

function valueNamed({ papers: { attributes } }: Network, paper: number, ...names: string[]): string {
  const wanted = names.map(looseName);
  const name = [names[0], ...attributes.keys()].find(
    (each) => attributes.has(each) && wanted.includes(looseName(each)),
  );
  return name === undefined ? '' : textAt(attributes.get(name)!, paper);
}

export function documentTypeOf(network: Network, paper: number): string | undefined {
  return valueNamed(network, paper, 'documentType', 'type') || undefined;
}

export function countriesOf(network: Network, paper: number): string[] {
  const items = valueNamed(network, paper, 'countries', 'country')
    .split(';')
    .map((item) => item.trim());
  return uniqBy(items.filter(Boolean), (item) => item.toLowerCase());
}
