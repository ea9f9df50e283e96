import { Command, InvalidArgumentError, Option } from 'commander';
import { isPlainObject } from 'es-toolkit';

/** A command whose help ends with examples, each given as what follows its name. */
export function command(name: string, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  citeloom ${name} ${example}`.trimEnd());
  return new Command(name)
    .description(description)
    .addHelpText('after', `\nExamples:\n${lines.join('\n')}`)
    .showHelpAfterError(`See "citeloom ${name} --help".`);
}

export const jsonOption = () => new Option('--json', 'print JSON, with every digit');
export const csvOption = (what = 'print CSV') => new Option('--csv', what).conflicts('json');
export const seedOption = () =>
  new Option('--seed <number>', 'of the random numbers (default: 1)').argParser(number);
export const filterOption = () =>
  new Option('--filter <json>', 'only these papers: a PaperFilter, such as {"from": 2005}').argParser(
    jsonObject,
  );
export const inputOption = (type: string) =>
  new Option('--input <json>', `any other fields of ${type}`).argParser(jsonObject);

export function number(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It has to be a number.');
  return Number(text);
}

export function jsonObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (isPlainObject(value)) return value;
  } catch {
    // Gets the same advice as JSON of the wrong shape.
  }
  throw new InvalidArgumentError(`It has to be a JSON object, such as '{"name": "value"}'.`);
}

/** The API's spelling of a choice: paper-citations is PAPER_CITATIONS. */
export const enumValue = (text: string) => text.toUpperCase().replaceAll('-', '_');

export const listOf =
  <Item>(parse: (text: string) => Item) =>
  (text: string) =>
    text.split(',').map((item) => parse(item.trim()));

/** The fields of --input, with those that have an option of their own on top. */
export function inputOf(rest: object | undefined, fields: object): object {
  return {
    ...rest,
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  };
}
