import { UserError } from '../../errors';
import { isNumber, parseNumberColumn } from '../../import/values/numberColumn';
import { unpackTexts, type TextColumn } from '../../network/columns/textColumn';
import { sharedArray } from '../../stats/sharedArray';
import { quoted } from '../../wording';

/** An attribute's values as numbers, with NaN for those that are none. */
export function attributeNumbers({ name, column }: { name: string; column: TextColumn }): Float64Array {
  const cells = unpackTexts(column).map((text) => (isNumber(text) ? text : ''));
  if (!cells.some(Boolean))
    throw new UserError(`The attribute ${quoted(name)} holds no numbers. Test it with equals or contains.`);
  const refuse = (row: number, problem: string) => {
    throw new UserError(`In the attribute ${quoted(name)}, ${quoted(cells[row])} ${problem}`);
  };
  return sharedArray(Float64Array, parseNumberColumn(cells, refuse, 'numbers'));
}
