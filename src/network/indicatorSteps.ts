export { disruptionIndices } from './disruption';
export { paperColumn } from './paperColumns';
export { rankByColumn } from './rankings';
export { relatedPages } from './related';
