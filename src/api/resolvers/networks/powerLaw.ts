import { Resolver, Root } from 'type-graphql';
import type { Histogram } from '../../../stats/histogram';
import { powerLawCurve, type PowerLawFit as Fit } from '../../../stats/powerLaw/powerLaw';
import { vuongTest } from '../../../stats/powerLaw/vuong';
import { computed } from '../../types/decorators';
import { PowerLawFit, PowerLawPoint, VuongTest } from '../../types/powerLaw';

type FitWithData = Fit & { histogram: Histogram };

@Resolver(() => PowerLawFit)
export class PowerLawFitResolver {
  @computed(
    () => VuongTest,
    'Whether a log-normal fits as well. An exponent alone does not show that there is a power law.',
  )
  vuong(@Root() fit: FitWithData) {
    return vuongTest(fit.histogram, fit);
  }

  @computed(() => [PowerLawPoint], 'The fitted line, for a plot.')
  curve(@Root() fit: FitWithData) {
    return powerLawCurve(fit.histogram, fit);
  }
}
