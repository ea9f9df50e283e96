import { Ctx, Query, Resolver } from 'type-graphql';
import { estimateOpenAlex } from '../../../import/openalex/plan';
import type { Context } from '../../context';
import { argument } from '../../types/decorators';
import { OpenAlexEstimate, OpenAlexInput } from '../../types/jobs/openAlex';

@Resolver()
export class OpenAlexResolver {
  @Query(() => OpenAlexEstimate, {
    description: 'Asks OpenAlex how large an import would be, without making it.',
  })
  openAlexEstimate(
    @argument('input', () => OpenAlexInput, 'As for importNetwork.') query: OpenAlexInput,
    @Ctx() { openAlex }: Context,
  ) {
    return estimateOpenAlex({ ...openAlex, query });
  }
}
