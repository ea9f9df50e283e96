import { uniqBy } from 'es-toolkit';

import { splitItems } from '../text/items';
import type { Network } from '../network';
import { hasText, textAt } from '../columns/textColumn';
import { attributeName, COUNTRY_NAMES, TYPE_NAMES } from '../covariates/variables';

/** The attributes for which a paper has a value. */
export function attributesOf({ papers }: Network, paper: number): { name: string; value: string }[] {
  return [...papers.attributes]
    .filter(([, column]) => hasText(column, paper))
    .map(([name, column]) => ({ name, value: textAt(column, paper) }));
}

function valueNamed({ papers: { attributes } }: Network, paper: number, names: string[]): string {
  const name = attributeName([...attributes.keys()], names);
  return name === undefined ? '' : textAt(attributes.get(name)!, paper);
}

export function documentTypeOf(network: Network, paper: number): string | undefined {
  return valueNamed(network, paper, TYPE_NAMES) || undefined;
}

export function countriesOf(network: Network, paper: number): string[] {
  return uniqBy(splitItems(valueNamed(network, paper, COUNTRY_NAMES)), (item) => item.toLowerCase());
}
