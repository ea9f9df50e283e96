import { HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import {
  defaultFieldResolver,
  getNamedType,
  isCompositeType,
  isObjectType,
  OperationTypeNode,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import type { Context } from '../context';

/** Runs a query that comes a second time as generated JavaScript, which is several times faster on long lists. */
export function compiledQueries(schema: GraphQLSchema): ApolloServerPlugin<Context> {
  callLazyFields(schema);
  // Apollo keeps a bounded cache of documents, and these entries go when theirs do.
  const compiled = new WeakMap<OperationDefinitionNode, CompiledQuery | ExecutionResult | null>();
  return {
    requestDidStart: () =>
      Promise.resolve({
        async responseForOperation({ operation, document, request, contextValue }) {
          if (operation?.operation !== OperationTypeNode.QUERY) return null;
          if (!compiled.get(operation)) {
            compiled.set(
              operation,
              compiled.has(operation) ? compileQuery(schema, document, operation.name?.value) : null,
            );
          }
          const query = compiled.get(operation);
          if (!query || !isCompiledQuery(query)) return null;
          const { data, errors } = await query.query(undefined, contextValue, request.variables ?? {});
          // A query changes nothing, so Apollo can run it again and report errors in its one way.
          return errors
            ? null
            : { http: { headers: new HeaderMap() }, body: { kind: 'single', singleResult: { data } } };
        },
      }),
  };
}

/** Compiled code reads a plain field without calling it, but a field that holds objects may be a function that loads them. */
function callLazyFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      if (isCompositeType(getNamedType(field.type))) field.resolve ??= defaultFieldResolver;
    }
  }
}
