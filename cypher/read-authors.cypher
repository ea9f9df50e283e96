UNWIND $keys AS wanted
MATCH (a:Author {revision: wanted[0], key: wanted[1]})
RETURN a {.*, community: [(a)-[:MEMBER_OF]->(c) | c.key][0]} AS value
