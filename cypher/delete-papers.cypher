MATCH (p:Paper {revision: $revision}) WHERE p.key IS NOT NULL
CALL (p) { DETACH DELETE p } IN TRANSACTIONS OF 1000 ROWS
