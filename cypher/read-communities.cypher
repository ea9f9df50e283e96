UNWIND $keys AS wanted
MATCH (c:Community {revision: wanted[0], key: wanted[1]})
RETURN properties(c) AS value
