import { Int } from 'type-graphql';
import { Author } from './author';
import { connectionOf } from './connections';
import { field, output } from './decorators';
import { Paper } from './paper';

@output('The citations that a paper received in one year.')
export class YearlyCitations {
  @field(() => Int, 'The calendar year.') year!: number;
  @field(() => Int, 'Citations in that year alone.') count!: number;
}

@output('A further column that was imported with a paper.')
export class PaperAttribute {
  @field(() => String, "The column's name.") name!: string;
  @field(() => String, "This paper's cell, as text.") value!: string;
}

@output('A paper that shares citing papers or references with another.')
class RelatedPaper {
  @field(() => Paper, 'The other paper.') paper!: unknown;
  @field(() => Int, 'In coCited, the papers that cite both. In coupled, the papers that both cite.')
  count!: number;
}

@output('Somebody who shares a byline with an author.')
class Coauthor {
  @field(() => Author, 'The other author.') author!: unknown;
  @field(() => Int, 'How many papers the two wrote together.') count!: number;
}

@output('One page of a list of related papers.')
export class RelatedPaperConnection extends connectionOf(RelatedPaper) {}

@output('One page of a list of co-authors.')
export class CoauthorConnection extends connectionOf(Coauthor) {}
