// Made-up papers whose figures can be worked out by eye.
export const PAPERS = `id,date,title,authors,author_ids,abstract,doi,community,times_cited,funder
p1,2001-03,Warp tension,Ánne Alpha; B. Beta,alpha; beta,"Looms, warps and tension.",https://doi.org/10.1000/ONE,Weaving,10,Guild
p2,2001,Weft density,Ánne Alpha,alpha,Counting the weft.,,Weaving,3,
p3,2002-06-15,Dye uptake,C. Gamma; Ánne Alpha,gamma; alpha,Tension changes dye uptake.,,Dyeing,,
p4,2004-02,<b>Mordants</b>,C. Gamma,gamma,,,Dyeing,0,Guild
p5,,Undated notes,B. Beta,beta,,,Dyeing,,
`;

export const LINKS = `citing,cited
p2,p1
p3,p1
p3,p2
p4,p1
p4,p2
p4,p3
p5,p1
p4,p3
p4,p4
p4,elsewhere
`;
