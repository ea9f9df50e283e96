import { Float, Int } from 'type-graphql';
import type { OpenAlexQuery } from '../../../import/openalex/query';
import { field, input, optional, output } from '../decorators';

@input('Works to download from OpenAlex. Give author alone, or search, filter or both.')
export class OpenAlexInput implements OpenAlexQuery {
  @optional(() => String, 'An OpenAlex author id or an ORCID: their works, and every work that cites those.')
  author?: string;
  @optional(() => String, 'Words to search for.') search?: string;
  @optional(() => String, 'In the syntax of OpenAlex, such as "publication_year:2020,type:review".')
  filter?: string;
  @field(() => Int, 'Past this, a search or filter is cut and an author is refused.', 20_000)
  maxWorks!: number;
}

@output('What a download from OpenAlex would take.')
export class OpenAlexEstimate {
  @field(() => Int, 'How many works match, before the cap. For an author of over 100 works, an upper bound.')
  works!: number;
  @field(() => Int, 'How many paid requests, unless a list has to be read twice.') requests!: number;
  @field(() => Float, "How much of the day's OpenAlex budget, in US dollars.") costUsd!: number;
  @field(() => Boolean, 'Whether there are more works than maxWorks.') overCap!: boolean;
  @field(() => [String], 'What the download would lack.') warnings!: string[];
}
