MATCH (a:Author {revision: $revision}) WHERE a.key IS NOT NULL
CALL (a) { DETACH DELETE a } IN TRANSACTIONS OF 5000 ROWS
