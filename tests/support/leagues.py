"""A small league of invented players, as the text of its files."""

POSITIONS = ["C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH"]


def batting(team, hits, reserves=()):
    """Nine regulars with 600 plate appearances, and a reserve with each number of them in `reserves`."""
    rows = ["Name,Team,Pos,PA,AB,R,H,2B,3B,HR,BB,SO,HBP,SF,SH,SB,CS"]
    for at, position in enumerate(POSITIONS):
        rows.append(
            f"{team} {position},{team},{position},600,540,70,{hits + 3 * at},25,3,{8 + 2 * at},50,100,5,5,0,8,3"
        )
    for at, trips in enumerate(reserves):
        rows.append(f"{team} Sub{at},{team},,{trips},{trips},1,{trips // 5},0,0,0,0,{trips // 4},0,0,0,0,0")
    return "\n".join(rows)


def pitching(team, hits, wins, relievers=True):
    rows = ["Name,Team,W,L,G,GS,SV,IP,BF,H,R,HR,BB,SO,HBP"]
    if not relievers:
        return "\n".join(
            [*rows, f"{team} Ace,{team},{wins},{140 - wins},140,140,0,1260,5400,{hits},630,140,450,900,45"]
        )
    for name, starts, scale in (("Ace", 90, 3), ("Second", 50, 2)):
        counts = ",".join(str(each * scale // 6) for each in (1260, 5400, hits, 630, 140, 450, 900, 45))
        rows.append(f"{team} {name},{team},{wins // 2},{70 - wins // 2},{starts},{starts},0,{counts}")
    rows.append(f"{team} Closer,{team},0,0,70,0,30,70,300,60,30,8,25,70,2")
    rows.append(f"{team} Long,{team},0,0,60,0,1,140,600,150,80,16,50,90,5")
    return "\n".join(rows)


def three_teams():
    teams = (("Owls", 150, 1150, 90), ("Hares", 128, 1260, 70), ("Newts", 110, 1400, 50))
    return [
        text
        for team, hits, allowed, wins in teams
        for text in (batting(team, hits, (200, 20, 30)), pitching(team, allowed, wins))
    ]
