import { astFromValue, valueFromASTUntyped, type GraphQLInputType } from 'graphql';

/** An input as a client sends it, from the form in which resolvers get it: the date 19980300 is "1998-03" again. */
export function asWritten(value: unknown, type: GraphQLInputType): unknown {
  const literal = astFromValue(value, type);
  return literal && valueFromASTUntyped(literal);
}
