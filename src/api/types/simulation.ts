import { Int } from 'type-graphql';
import type { SimulationOptions } from '../../jobs/kinds/simulation';
import type { VisibilityModel as ModelName } from '../../models/visibility/design';
import { enumType, field, input, optional } from './decorators';
import { jobType } from './job';
import { Network } from './network';

export const VisibilityModel = enumType<ModelName>(
  'VisibilityModel',
  'What makes a paper likely to be cited.',
  {
    UNI: 'Nothing: every earlier paper is equally likely.',
    PREF: "Its community's fitness.",
    PREFC: 'Its citations so far, plus one.',
    DBPREF: "Its community's fitness times its citations so far plus one.",
  },
);

export const seedField = () => field(() => Int, 'The same input and seed give the same result.', 1);

@input('Two communities, A twice as visible as B, that each publish 151 papers a year from 2001 on.')
class VisibilityNetworkInput {
  @field(() => VisibilityModel, 'How references are picked.', 'DBPREF') model!: ModelName;
  @field(() => Int, 'How many earlier papers each paper cites.', 5) references!: number;
  @field(() => Int, 'How many years to grow.', 25) years!: number;
}

@input('A network to simulate. A name that is taken fails with CONFLICT.')
export class SimulationInput implements SimulationOptions {
  @field(() => String, 'The name to store it under.') name!: string;
  @seedField() seed!: number;
  @optional(() => VisibilityNetworkInput, 'Grow it by one of the visibility models.')
  visibility?: VisibilityNetworkInput;
}

export const SimulationJob = jobType(
  'SimulationJob',
  'Grows a network and stores it like any other.',
  Network,
);
