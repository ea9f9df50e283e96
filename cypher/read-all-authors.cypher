MATCH (a:Author {revision: $revision}) WHERE a.key IS NOT NULL
RETURN a.position AS position, a.key AS key, a.otherKeys AS otherKeys, a.name AS name
