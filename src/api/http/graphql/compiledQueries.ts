import { HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import { uniqBy } from 'es-toolkit';
import {
  defaultFieldResolver,
  getNamedType,
  isCompositeType,
  OperationTypeNode,
  type ExecutionResult,
  type GraphQLError,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import type { Context } from '../../context';
import { objectFields } from '../../objectFields';
import { formatError } from '../errors';
import { costOf } from '../limits/queryCost';
import { checkQuerySize } from '../limits/querySize';

/** The code for more selections than this takes too long to make, and too much memory to keep. */
const MOST_COMPILED_SELECTIONS = 300;
/** A query that costs this much repays compiling on its first run. */
const COST_TO_COMPILE_AT_ONCE = 1_000_000;

/** Runs a query that comes a second time as generated JavaScript, which is several times faster on long lists. */
export function compiledQueries(schema: GraphQLSchema): ApolloServerPlugin<Context> {
  callLazyFields(schema);
  // Apollo keeps a bounded cache of documents, and these entries go when theirs do.
  const compiled = new WeakMap<OperationDefinitionNode, CompiledQuery | ExecutionResult | null>();
  return {
    requestDidStart: () =>
      Promise.resolve({
        async responseForOperation({ operation, document, source, request, contextValue }) {
          if (operation?.operation !== OperationTypeNode.QUERY) return null;
          if (!compiled.get(operation)) {
            if (checkQuerySize(source) > MOST_COMPILED_SELECTIONS) return null;
            const isWorthIt = compiled.has(operation) || costOf(contextValue) >= COST_TO_COMPILE_AT_ONCE;
            compiled.set(operation, isWorthIt ? compileQuery(schema, document, operation.name?.value) : null);
          }
          const query = compiled.get(operation);
          if (!query || !isCompiledQuery(query)) return null;
          const { data, errors } = await query.query(undefined, contextValue, request.variables ?? {});
          // Nothing has run when the variables are bad, and Apollo reports that in its own way.
          if (data === undefined) return null;
          const singleResult = errors
            ? { errors: oneForEachNull(errors, data).map(formatCompiledError), data }
            : { data };
          return { http: { headers: new HeaderMap() }, body: { kind: 'single', singleResult } };
        },
      }),
  };
}

/** As graphql-js does. Compiled code also reports each error inside a part that has become null. */
function oneForEachNull(errors: readonly GraphQLError[], data: unknown): GraphQLError[] {
  return uniqBy(errors, ({ path = [] }) => {
    let [part, depth] = [data, 0];
    while (part != null && depth < path.length) part = (part as Record<string, unknown>)[path[depth++]];
    return path.slice(0, depth).join();
  });
}

/** Apollo formats no error in a response that a plugin gives. */
function formatCompiledError({ message, locations, path, originalError }: GraphQLError) {
  const formatted = { message, locations, path, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
  return formatError(formatted, originalError ?? new Error(message));
}

/** Compiled code reads a plain field without calling it, but a field that holds objects may be a function that loads them. */
function callLazyFields(schema: GraphQLSchema): void {
  for (const { field } of objectFields(schema))
    if (isCompositeType(getNamedType(field.type))) field.resolve ??= defaultFieldResolver;
}
