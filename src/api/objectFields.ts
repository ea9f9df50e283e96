import { isIntrospectionType, isObjectType, type GraphQLSchema } from 'graphql';

/** Every field that can have a resolver of ours, with the type that it belongs to. */
export function objectFields(schema: GraphQLSchema) {
  return Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter((type) => !isIntrospectionType(type))
    .flatMap((type) => Object.values(type.getFields()).map((field) => ({ type, field })));
}
