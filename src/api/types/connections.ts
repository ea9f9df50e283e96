import { ArgsType, Int } from 'type-graphql';
import { LIMITS } from '../../limits';
import type { AuthorOrder as AuthorOrderName, PaperOrder as PaperOrderName } from '../../network/rankings';
import { Author } from './author';
import { enumType, field, optional, output } from './decorators';
import { Paper } from './paper';

const AuthorOrder = enumType<AuthorOrderName>('AuthorOrder', 'How to sort authors.', {
  H_INDEX: 'Highest h-index first, then most cited.',
  CITATION_COUNT: 'Most cited first.',
  PAPER_COUNT: 'Most papers first.',
  NAME: 'Alphabetically, by the name as it is written.',
});

const PaperOrder = enumType<PaperOrderName>('PaperOrder', 'How to sort papers.', {
  CITATION_COUNT: 'Most cited within the network first.',
  NEWEST: 'Latest date first, undated papers last.',
  OLDEST: 'Earliest date first, undated papers last.',
});

@ArgsType()
export class PageArgs {
  @field(() => Int, `How many to give, ${LIMITS.pageSize} at most.`, 20) first!: number;
  @optional(() => String, "The previous page's endCursor.") after?: string;
}

@ArgsType()
export class AuthorPageArgs extends PageArgs {
  @field(() => AuthorOrder, 'The order of the whole list.', 'H_INDEX') orderBy!: AuthorOrderName;
}

@ArgsType()
export class PaperPageArgs extends PageArgs {
  @field(() => PaperOrder, 'The order of the whole list.', 'CITATION_COUNT') orderBy!: PaperOrderName;
}

@output('Where a page ends.')
class PageInfo {
  @field(() => Boolean, 'Whether the list goes on.') hasNextPage!: boolean;
  @optional(() => String, 'Give this as `after` for the next page. Null for an empty page.')
  endCursor?: string;
}

function connectionOf(node: typeof Author | typeof Paper) {
  @output(`One page of a list of ${node.name}.`)
  class Connection {
    @field(() => [node], 'The rows of this page.') nodes!: unknown[];
    @field(() => PageInfo, 'How to get the next page.') pageInfo!: PageInfo;
    @field(() => Int, 'The length of the whole list.') totalCount!: number;
  }
  return Connection;
}

@output('One page of a list of authors.')
export class AuthorConnection extends connectionOf(Author) {}

@output('One page of a list of papers.')
export class PaperConnection extends connectionOf(Paper) {}
