export { disruptionIndices } from './papers/disruption';
export { paperColumn } from './papers/paperColumns';
export { rankByColumn } from './querying/rankings';
export { relatedPages } from './querying/related';
