export { fitRegressionHurdle } from './logisticPart';
export { planRegression } from './planRegression';
export { fitRegressionQuantile } from './quantilePart';
export { prepareQuantileProblem } from './quantileProblem';
