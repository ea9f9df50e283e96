// Neo4j takes one statement at a time; a semicolon at the end of a line separates them.
CREATE INDEX citeloom_paper IF NOT EXISTS FOR (p:Paper) ON (p.revision, p.key);
CREATE INDEX citeloom_author IF NOT EXISTS FOR (a:Author) ON (a.revision, a.key);
CREATE INDEX citeloom_community IF NOT EXISTS FOR (c:Community) ON (c.revision, c.key);
CREATE INDEX citeloom_job IF NOT EXISTS FOR (j:Job) ON (j.id);
CREATE CONSTRAINT citeloom_root IF NOT EXISTS FOR (c:Citeloom) REQUIRE c.id IS UNIQUE;
CALL db.awaitIndexes(600);
