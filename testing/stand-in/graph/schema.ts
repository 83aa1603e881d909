import { existsSync, readFileSync } from 'node:fs';

interface Type {
  base?: string;
  properties?: Record<string, string>;
  navigation?: Record<string, string>;
  members?: string[];
}

interface Schema {
  types: Record<string, Type>;
  operations: { name: string; parameters?: Record<string, string> }[];
}

// Graph's own metadata is not part of this repository. Where it is given, every request and reply is checked.
const FILE = process.env.RADAR_TEST_GRAPH_SCHEMA ?? '';
const schema: Schema | undefined = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : undefined;

const primitiveOf = (name: string): string =>
  name === 'Edm.Boolean' ? 'boolean' : /Int|Double/.test(name) ? 'number' : 'string';

function membersOf(type?: Type): Record<string, string> {
  return type ? { ...membersOf(schema?.types[type.base ?? '']), ...type.properties, ...type.navigation } : {};
}

function inObject(value: unknown, typeOf: (name: string) => string | undefined, where: string): string[] {
  if (typeof value !== 'object' || value === null) return [`${where} is no object`];
  return Object.entries(value).flatMap(([name, inner]) => {
    if (name.startsWith('@') || inner === undefined) return [];
    const type = typeOf(name);
    return type ? breaches(inner, type, `${where}.${name}`) : `${where}.${name} is unknown`;
  });
}

/** How a value departs from a type of the schema, or from the parameters of `action NAME`. */
export function breaches(value: unknown, typeName: string, where = typeName): string[] {
  if (!schema) return [];
  if (typeName.startsWith('action ')) {
    const parameters = Object.entries(
      schema.operations.find(({ name }) => `action ${name}` === typeName)?.parameters ?? {},
    );
    return inObject(value, (name) => parameters.find(([one]) => one.toLowerCase() === name.toLowerCase())?.[1], where);
  }
  const name = typeName.replace(/!$/, '');
  if (value === null) return name === typeName ? [] : [`${where} is null`];
  const item = /^Collection\((.+)\)$/.exec(name)?.[1];
  if (item) return Array.isArray(value) ? value.flatMap((one) => breaches(one, item, where)) : [`${where} is no list`];
  if (name.startsWith('Edm.')) return typeof value === primitiveOf(name) ? [] : [`${where} is no ${name}`];
  const type = schema.types[name];
  if (!type) return [`${where} has the unknown type ${name}`];
  if (type.members) return type.members.includes(String(value)) ? [] : [`${where} cannot be ${value}`];
  const members = membersOf(type);
  return inObject(value, (member) => members[member], where);
}

/** The names in a `$select` that the type lacks. */
export const unknownFields = (fields: string, typeName: string): string[] =>
  schema && fields
    ? fields.split(',').flatMap((field) => (field in membersOf(schema.types[typeName]) ? [] : `no field ${field}`))
    : [];
