UNWIND $keys AS key
MATCH (a:Author {revision: $revision, key: key})
RETURN a {.*, community: [(a)-[:MEMBER_OF]->(c) | c.key][0]} AS value
