import { memoize, uniq } from 'es-toolkit';
import { append } from '../../collections';
import { compareText, type AuthorDraft } from '../../network/buildNetwork';
import { fullNameKey } from '../../network/names';
import { fullest, type Signature } from './mergeCluster';
import { Partition } from './partition';

/** An id, or a name that came without one. */
interface Handle {
  scheme: string;
  value: string;
  names: Set<string>;
}

const NAME = 'name';
const DROPPED = -1;

/** Finds the people behind the bylines: by ids, then by full names, then by the user's aliases. */
export function joinAuthors(bylines: Signature[][], aliases: [string, string][]) {
  const people = new People();
  const lumped = lumpedIds(bylines);
  const signed = bylines.map((byline) =>
    byline.map((signature) => people.sign(signature, idsOf(signature, lumped))),
  );
  people.joinNames();
  const unused = people.applyAliases(aliases);
  const { authors, positionOf } = people.list();
  return {
    authors,
    authorsOf: signed.map((handles) => handles.map(positionOf).filter((position) => position !== DROPPED)),
    unusedAliases: unused,
  };
}

type Id = [scheme: string, value: string];

/** The ids that the records give for one place in a byline. Of ORCIDs that disagree, only the first. */
function idsOf(signature: Signature, lumped?: Set<string>): Id[] {
  const all = signature.flatMap(({ ids }) => Object.entries(ids ?? {})).filter(([, value]) => value);
  const orcid = all.find(([scheme]) => scheme === 'orcid');
  return orcid ? [orcid, ...all.filter((id) => id[0] !== 'orcid' && !lumped?.has(id.join()))] : all;
}

/** Vendors' ids that stand beside more than one ORCID, and so cover several people. */
function lumpedIds(bylines: Signature[][]): Set<string> {
  const orcidBeside = new Map<string, string>();
  const lumped = new Set<string>();
  for (const signature of bylines.flat().filter((each) => each.some(({ ids }) => ids?.orcid))) {
    const [[, orcid], ...others] = idsOf(signature);
    for (const id of others.map((each) => each.join())) {
      if ((orcidBeside.get(id) ?? orcid) !== orcid) lumped.add(id);
      orcidBeside.set(id, orcid);
    }
  }
  return lumped;
}

class People {
  private readonly handles: Handle[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly partition = new Partition();
  private readonly nameKey = memoize(fullNameKey);
  /** Names that were an author's key until another vendor's record of the paper was added. */
  private readonly formerKeys = new Map<number, string[]>();
  private readonly preferred: [handle: number, name: string][] = [];
  private readonly dropped: number[] = [];
  /** Vendors vary a name's spelling. In a plain table it is the user's own key, and "DuBois" is not "Dubois". */
  private readonly vendorNames = new Set<string>();

  /** The handle of one place in a byline. All the ids given there are one person. */
  sign(signature: Signature, ids: Id[]): number {
    const fullestName = fullest(signature.map((author) => author.name));
    const [first, ...others] =
      ids.length > 0
        ? ids.map(([scheme, value]) => this.handle(scheme, value))
        : [this.handle(NAME, fullestName)];
    for (const other of others) this.partition.join(first, other);
    for (const { name, ids, vendor } of signature) {
      this.handles[first].names.add(name);
      if (vendor !== 'plain') this.vendorNames.add(name);
      if (signature.length > 1 && !Object.values(ids ?? {}).some(Boolean))
        append(this.formerKeys, first, name);
    }
    return first;
  }

  /** A name without an id joins the one person who has that name and an id. Among several, it stays a person of its own. */
  joinNames(): void {
    if (!this.handles.some(({ scheme }) => scheme === NAME)) return;
    for (const numbers of this.byName().values()) {
      const bare = numbers.filter((number) => this.handles[number].scheme === NAME);
      const identified = uniq(
        numbers
          .filter((number) => this.handles[number].scheme !== NAME)
          .map((number) => this.partition.rootOf(number)),
      );
      if (identified.length !== 1 && !bare.some((number) => this.vendorNames.has(this.handles[number].value)))
        continue;
      for (const number of bare)
        this.partition.join(identified.length === 1 ? identified[0] : bare[0], number);
    }
  }

  /** A label or a replacement is a key, or else a name. Gives the labels that are neither. */
  applyAliases(aliases: [string, string][]): string[] {
    const byName = aliases.length > 0 ? this.byName(true) : new Map<string, number[]>();
    const byKey = this.byKey();
    const find = (text: string) => byKey.get(text) ?? byName.get(this.nameKey(text)) ?? [];
    const unused: string[] = [];
    for (const [label, replacement] of aliases) {
      const labelled = find(label);
      if (labelled.length === 0) unused.push(label);
      else if (!replacement) this.dropped.push(...labelled);
      else {
        // Two labels with one replacement are one person, even if nobody is called that yet.
        const target = this.handle('alias', replacement);
        for (const number of [...labelled, ...find(replacement)]) this.partition.join(target, number);
        this.preferred.push([target, replacement]);
      }
    }
    return unused.sort();
  }

  list() {
    // Equal keys under different schemes could not be told apart by a client.
    for (const numbers of this.byKey().values())
      for (const number of numbers) this.partition.join(numbers[0], number);
    const rootOf = (number: number) => this.partition.rootOf(number);
    const dropped = new Set(this.dropped.map(rootOf));
    const wishes = new Map<number, string[]>();
    for (const [number, text] of this.preferred) append(wishes, rootOf(number), text);

    const authors: AuthorDraft[] = [];
    const positions = new Map<number, number>();
    for (const [root, numbers] of this.partition.sets([...this.handles.keys()])) {
      if (!dropped.has(root))
        positions.set(root, authors.push(this.describe(numbers, wishes.get(root) ?? [])) - 1);
    }
    return { authors, positionOf: (number: number) => positions.get(rootOf(number)) ?? DROPPED };
  }

  private describe(numbers: number[], wishes: string[]): AuthorDraft {
    const handles = numbers.map((number) => this.handles[number]).filter(({ scheme }) => scheme !== 'alias');
    const rank = ({ scheme, value }: Handle) =>
      wishes.includes(value) ? -2 : ['orcid', NAME].indexOf(scheme);
    const keys = handles
      .sort((a, b) => rank(a) - rank(b) || compareText(a.value, b.value))
      .map(({ value }) => value);
    const [key, ...otherKeys] = uniq([
      ...keys,
      ...numbers.flatMap((number) => this.formerKeys.get(number) ?? []).sort(),
    ]);
    const isId = (text: string) => handles.some(({ scheme, value }) => scheme !== NAME && value === text);
    const names = handles.flatMap((handle) => [...handle.names]);
    const name =
      fullest(wishes.filter((wish) => !isId(wish))) || fullest(names.filter((each) => !isId(each))) || key;
    return { key, name, otherKeys: otherKeys.join('\n') };
  }

  private handle(scheme: string, value: string): number {
    const identity = `${scheme}\n${value}`;
    if (!this.numbers.has(identity))
      this.numbers.set(identity, this.handles.push({ scheme, value, names: new Set() }) - 1);
    return this.numbers.get(identity)!;
  }

  private byKey(): Map<string, number[]> {
    const byKey = new Map<string, number[]>();
    this.handles.forEach(({ scheme, value }, number) => scheme !== 'alias' && append(byKey, value, number));
    return byKey;
  }

  /** A bare name counts only in its fullest spelling, unless `everySpelling`: "Li, W" would otherwise chain "Li, Wei" to "Li, Wen". */
  private byName(everySpelling = false): Map<string, number[]> {
    const byName = new Map<string, number[]>();
    this.handles.forEach(({ scheme, value, names }, number) => {
      const spellings = scheme === NAME && !everySpelling ? [value] : [...names];
      for (const key of uniq(spellings.map((name) => this.nameKey(name))))
        if (key) append(byName, key, number);
    });
    return byName;
  }
}
