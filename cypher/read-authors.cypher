UNWIND $keys AS wanted
MATCH (a:Author {revision: wanted[0], key: wanted[1]})
RETURN a {.*, hReachedOn: null, community: [(a)-[:MEMBER_OF]->(c) | c.key][0]} AS value
