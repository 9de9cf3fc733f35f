-- Written by noughts 6663b21 (database format 3). Never edit or regenerate this file.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE noughts_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO noughts_migrations VALUES(1,0,1,'2027-01-08 07:21:25');
INSERT INTO noughts_migrations VALUES(2,1,1,'2027-01-08 07:21:25');
INSERT INTO noughts_migrations VALUES(3,2,1,'2027-01-08 07:21:25');
INSERT INTO noughts_migrations VALUES(4,3,1,'2027-01-08 07:21:25');
CREATE TABLE matches (
    id       BIGINT  NOT NULL PRIMARY KEY,
    version  BIGINT  NOT NULL,
    origin   TEXT    UNIQUE,
    platform TEXT    NOT NULL,
    chat     TEXT    NOT NULL,
    live     BOOLEAN NOT NULL,
    state    TEXT    NOT NULL,
    revision BIGINT  NOT NULL,
    behind   BOOLEAN NOT NULL,
    unseen   BOOLEAN NOT NULL,
    drawer   TEXT    NOT NULL,
    lease    BIGINT,
    failures INTEGER NOT NULL,
    due_at   BIGINT,
    wake_at  BIGINT
);
INSERT INTO matches VALUES(946684807000000000,24,'discord:1300000000000000002','discord','501',0,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"over","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2101346304","impulses":{"rare":true}},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2101346304","impulses":{"rare":true}}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4},{"to":2}],"result":{"ending":"line","winner":1}},"score":{"wins":1},"ratings":[{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1662.310893906298,"deviation":290.31896371798047,"volatility":0.05999967537233814}},{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1337.689106093702,"deviation":290.31896371798047,"volatility":0.05999967537233814}}],"window":{"message":"1300000000000000003","pass":"946685702:1300000000000000003/900000001/1300000000000000014.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","drawing":946684862000000000},"heard":[3513479884,2792112730,1063588832,1214391158,3638378215,2950303345,3474818964,3088758530,554952376,1444206126,3362800525]}',946684862000000000,0,0,'',946684866000,0,NULL,NULL);
INSERT INTO matches VALUES(946684927000000000,24,'discord:1300000000000000015','discord','501',0,'{"match":{"game":"misere","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"over","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2101346304"},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2101346304"}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4},{"to":2}],"result":{"ending":"losing_line","winner":2}},"score":{"wins":1,"losses":1},"ratings":[{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1337.689106093702,"deviation":290.31896371798047,"volatility":0.05999967537233814}},{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1662.310893906298,"deviation":290.31896371798047,"volatility":0.05999967537233814}}],"window":{"message":"1300000000000000016","pass":"946685822:1300000000000000016/900000001/1300000000000000027.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","drawing":946684982000000000},"heard":[1366889015,3250982822,3066117936,3828405335,2469913793,171881851,2100921837,3814527054,2488934616,223572322,2052342260]}',946684982000000000,0,0,'',946684986000,0,NULL,NULL);
INSERT INTO matches VALUES(946684992200000000,5,'discord:1300000000000000036','discord','120',0,'{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"side":"first","phase":"over","players":[{"id":"discord:120","name":"Night Öwl 🦉","persona":2,"impulses":{"subtle":true,"rare":true},"resigning":true},{"level":"easy","impulses":{"rare":true}}],"host":1,"result":{"ending":"resignation","winner":2}},"score":{"losses":1},"window":{"message":"1300000000000000037","pass":"946685842:1300000000000000037/900000001/1300000000000000039.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","private":true,"language":"en","drawing":946685002200000000},"heard":[4092620068,2230803890]}',946685002200000000,0,0,'',946685006200,0,NULL,NULL);
INSERT INTO matches VALUES(946685007250000000,16,'discord:1300000000000000041','discord','120',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:120","name":"Night Öwl 🦉","persona":2,"impulses":{"rare":true}},{"level":"perfect"}],"host":1,"moves":[{"to":0},{"to":4},{"to":1},{"to":2}],"deadline":"2000-01-02T00:03:47.85Z"},"window":{"message":"1300000000000000042","pass":"946685867:1300000000000000042/900000001/1300000000000000046.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","private":true,"language":"en","drawing":946685627900000000},"reminders":1,"heard":[727917163,3037181896,3254814558,1527371492]}',946685627900000000,0,0,'',946685631900,0,946689227900,946689227900);
INSERT INTO matches VALUES(946685032250000000,5,'discord:1300000000000000047','discord','121',0,'{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"side":"first","phase":"over","players":[{"id":"discord:121","name":"Max","handle":"max_m","resigning":true},{"level":"medium","impulses":{"subtle":true,"rare":true}}],"host":1,"result":{"ending":"resignation","winner":2}},"score":{"losses":1},"window":{"message":"1300000000000000048","pass":"946685882:1300000000000000048/900000001/1300000000000000050.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","private":true,"language":"en","drawing":946685042250000000},"heard":[3417754485,2876326544]}',946685042250000000,0,0,'',946685046250,0,NULL,NULL);
INSERT INTO matches VALUES(946685063000000000,24,'discord:1300000000000000072','discord','510',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2139095040"},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2139095040"}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4}],"proposal":{"steps":[{"to":2}]},"deadline":"2000-01-02T00:05:08Z"},"score":{"wins":1,"losses":1},"window":{"message":"1300000000000000073","pass":"946685953:1300000000000000073/900000001/1300000000000000083.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","drawing":946685708000000000},"reminders":1,"heard":[2653611019,3912094877,1881441575,119780785,2543626272,3768293558,517946589,1775766603,4040252913,2278976871]}',946685708000000000,0,0,'',946685712000,0,946689308000,946689308000);
INSERT INTO matches VALUES(946685118000000000,56,'discord:1300000000000000084','discord','511',1,'{"match":{"game":"gomoku","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2143289344"},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2143289344","impulses":{"rare":true}}],"host":1,"moves":[{"to":0},{"to":15},{"to":1},{"to":16},{"to":2},{"to":17},{"to":3},{"to":18}],"proposal":{"steps":[{}],"zoom":4},"deadline":"2000-01-02T00:07:23Z"},"score":{"wins":1,"losses":1},"window":{"message":"1300000000000000085","pass":"946686088:1300000000000000085/900000001/1300000000000000111.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","quiet":true,"drawing":946685843000000000},"reminders":1,"heard":[4003965097,2577438783,153060782,2115548472,3620003042,2697194612,969588174,1322093912,3500742907,2813208685,1051163095,1235241281,3642709200,2920834118,3470781859,3117997365]}',946685843000000000,0,0,'',946685847000,0,946689443000,946689443000);
INSERT INTO matches VALUES(946685253000000000,21,'discord:1300000000000000112','discord','512',1,'{"match":{"game":"phantom","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2147483648"},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2147483648"}],"host":1,"moves":[{"to":0},{"to":0},{"to":3},{"to":1}],"deadline":"2000-01-02T00:08:28Z"},"score":{"wins":1,"losses":1},"window":{"message":"1300000000000000113","pass":"946686098:1300000000000000113/900000001/1300000000000000114.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","quiet":true,"peeks":{"discord:102":{"message":"1300000000000000118","pass":"946686138:1300000000000000118/900000001/1300000000000000124.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en"},"discord:4503599627370495":{"message":"1300000000000000116","pass":"946686148:1300000000000000116/900000001/1300000000000000126.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en"}},"drawing":946685908000000000},"reminders":1,"heard":[3383896506,3199539500,1354463232,3070448903,3857890912,2465566454,201121612,2096885722,3802102393,2509785839,210836309]}',946685908000000000,0,0,'',946685912000,0,946689508000,946689508000);
INSERT INTO matches VALUES(946685313000000000,64,'discord:1300000000000000127','discord','513',1,'{"match":{"game":"trio","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a","from":"discord:2151677952"},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2151677952"},{"id":"discord:103","name":"Eve","handle":"user103","from":"discord:2151677952"}],"host":1,"moves":[{"to":0},{"to":6},{"to":12},{"to":1},{"to":7},{"to":13},{"to":2},{"to":8},{"to":14}],"proposal":{"steps":[{}],"zoom":3},"deadline":"2000-01-02T00:10:58Z"},"window":{"message":"1300000000000000128","pass":"946686303:1300000000000000128/900000001/1300000000000000158.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","drawing":946686058000000000},"reminders":1,"heard":[715212892,3032866303,3284331881,1523301587,768379973,3178467796,3396641090,2863868071,3719567409,1153255819,867858717,2917067966,3671710760,1137741202,886553860,2758320277]}',946686058000000000,0,0,'',946686062000,0,946689658000,946689658000);
INSERT INTO matches VALUES(946685468000000000,27,'discord:1300000000000000159','discord','514',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"discord:103","name":"Eve","handle":"user103","from":"discord:2155872256","aid":{"augmentation":"reviewing","augmentor":"perfect"},"impulses":{"subtle":true}},{"id":"discord:102","name":"Bob","handle":"bob_b","from":"discord:2155872256","impulses":{"subtle":true}}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4}],"counsel":{"moves":4,"adviser":"perfect","advice":{"options":[{"move":{"to":2},"score":{"chance":100,"result":"win","plies":1}},{"move":{"to":5},"score":{"chance":50,"result":"draw"}},{"move":{"to":6},"score":{"chance":0,"result":"loss","plies":2}},{"move":{"to":7},"score":{"chance":0,"result":"loss","plies":2}},{"move":{"to":8},"score":{"chance":0,"result":"loss","plies":2}}],"turn":[{"to":2}],"score":{"chance":100,"result":"win","plies":1},"reason":{"kind":"wins","cells":"AAE=","lines":[{"way":"row","from":0,"to":2,"place":1}]}},"recommended":{"turn":[{"to":2}],"score":{"chance":100,"result":"win","plies":1},"reason":{"kind":"wins","cells":"AAE=","lines":[{"way":"row","from":0,"to":2,"place":1}]}}},"deadline":"2000-01-02T00:11:59Z"},"window":{"message":"1300000000000000160","pass":"946686359:1300000000000000160/900000001/1300000000000000171.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","peeks":{"discord:103":{"message":"1300000000000000163","pass":"946686318:1300000000000000160/900000001/1300000000000000162.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en"}},"drawing":946686119000000000},"reminders":1,"heard":[4137241586,1871714888,2264121213,4059336683,1761467985,536538823,2403726166,4165125056,2558872101,4018305715]}',946686119000000000,0,0,'',946686123000,0,946689719000,946689719000);
INSERT INTO matches VALUES(946685524000000000,24,'telegram:-1000000000501/1000001/946685524','telegram','-1000000000501',0,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"over","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000501","impulses":{"rare":true}},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000501","impulses":{"rare":true}}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4},{"to":2}],"result":{"ending":"line","winner":1}},"score":{"wins":1},"ratings":[{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1662.310893906298,"deviation":290.31896371798047,"volatility":0.05999967537233814}},{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1337.689106093702,"deviation":290.31896371798047,"volatility":0.05999967537233814}}],"window":{"message":"1000005","language":"en","drawing":946685579000000000},"heard":[4070535400,1646292345,3974727088,1921847315,205286574,1590527945,782725958,3081642748,819037726,2849560484,3652330283]}',946685579000000000,0,0,'',946685583000,0,NULL,NULL);
INSERT INTO matches VALUES(946685644000000000,24,'telegram:-1000000000501/1000039/946685644','telegram','-1000000000501',0,'{"match":{"game":"misere","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"over","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000501","impulses":{"subtle":true}},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000501","impulses":{"subtle":true}}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4},{"to":2}],"result":{"ending":"losing_line","winner":2}},"score":{"wins":1,"losses":1},"ratings":[{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1337.689106093702,"deviation":290.31896371798047,"volatility":0.05999967537233814}},{"before":{"points":1500,"deviation":350,"volatility":0.06},"after":{"points":1662.310893906298,"deviation":290.31896371798047,"volatility":0.05999967537233814}}],"window":{"message":"1000043","language":"en","drawing":946685699000000000},"heard":[2029900992,3790898554,1720394136,4286738466,2414380205,525834556,2745701239,1036814036,1132329577,599421836,1406174979]}',946685699000000000,0,0,'',946685703000,0,NULL,NULL);
INSERT INTO matches VALUES(946685717000000000,5,'telegram:120/1000104/946685717','telegram','120',0,'{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"side":"first","phase":"over","players":[{"id":"telegram:120","name":"Night Öwl 🦉","persona":2,"impulses":{"subtle":true,"rare":true},"resigning":true},{"level":"easy"}],"host":1,"result":{"ending":"resignation","winner":2}},"score":{"losses":1},"window":{"message":"1000108","private":true,"language":"en","drawing":946685727000000000},"heard":[1675757390,3979079559]}',946685727000000000,0,0,'',946685731000,0,NULL,NULL);
INSERT INTO matches VALUES(946685735000000000,16,'telegram:120/1000118/946685735','telegram','120',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:120","name":"Night Öwl 🦉","persona":2},{"level":"perfect"}],"host":1,"moves":[{"to":0},{"to":4},{"to":1},{"to":2}],"deadline":"2000-01-02T00:15:55.6Z"},"window":{"message":"1000122","private":true,"language":"en","drawing":946686355600000000},"reminders":1,"heard":[2969668818,3245045853,1372874188,3743255813]}',946686355600000000,0,0,'',946686359600,0,946689955600,946689955600);
INSERT INTO matches VALUES(946685760000000000,5,'telegram:121/1000135/946685760','telegram','121',0,'{"match":{"game":"classic","pace":{"turn_time":60000000000,"cpu_delay":600000000},"side":"first","phase":"over","players":[{"id":"telegram:121","name":"Max","handle":"max_m","impulses":{"subtle":true},"resigning":true},{"level":"medium","impulses":{"subtle":true}}],"host":1,"result":{"ending":"resignation","winner":2}},"score":{"losses":1},"window":{"message":"1000139","private":true,"language":"en","drawing":946685770000000000},"heard":[2119334638,3881511764]}',946685770000000000,0,0,'',946685774000,0,NULL,NULL);
INSERT INTO matches VALUES(946685885000000000,22,'telegram:-1000000000510/1000211/946685885','telegram','-1000000000510',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000510"},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000510"}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4}],"proposal":{"steps":[{"to":2}]},"deadline":"2000-01-02T00:18:50Z"},"score":{"wins":1,"losses":1},"window":{"message":"1000215","language":"en","drawing":946685935000000000},"heard":[3892352455,2025818198,3292529181,1512347582,613804803,1146249958,876123753,2905720787,2081735863,3843921165]}',946685935000000000,0,0,'',946685939000,0,946686530000,946686530000);
INSERT INTO matches VALUES(946685940000000000,54,'telegram:-1000000000511/1000246/946685940','telegram','-1000000000511',1,'{"match":{"game":"gomoku","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000511","impulses":{"rare":true}},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000511"}],"host":1,"moves":[{"to":0},{"to":15},{"to":1},{"to":16},{"to":2},{"to":17},{"to":3},{"to":18}],"proposal":{"steps":[{}],"zoom":0},"deadline":"2000-01-02T00:21:05Z"},"score":{"wins":1,"losses":1},"window":{"message":"1000250","language":"en","quiet":true,"awaited":"2000-01-01T00:21:10Z","drawing":946686070000000000},"heard":[2812721965,3620491170,1321541144,3384457978,1353968448,551100367,2959475294,4155771560,1775279883,392291254,2007394899,130850524,2663763814,730597638,2995083452,3270487091]}',946686070000000000,0,0,'',946686074000,0,946686665000,946686665000);
INSERT INTO matches VALUES(946686075000000000,19,'telegram:-1000000000512/1000329/946686075','telegram','-1000000000512',1,'{"match":{"game":"phantom","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000512"},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000512","impulses":{"subtle":true}}],"host":1,"moves":[{"to":0},{"to":0},{"to":3},{"to":1}],"deadline":"2000-01-02T00:22:10Z"},"score":{"wins":1,"losses":1},"window":{"message":"1000333","language":"en","quiet":true,"peeks":{"telegram:102":{"message":"102/1","pass":"photo:102/1","language":"en"},"telegram:4503599627370495":{"message":"4503599627370495/1","pass":"photo:4503599627370495/1","language":"en"}},"drawing":946686130000000000},"heard":[905641054,2901650916,181509654,230447631,1930241714,332050263,1671453656,4205382242,1340132354,3605634488,2793630007]}',946686130000000000,0,0,'',946686134000,0,946686730000,946686730000);
INSERT INTO matches VALUES(946686135000000000,42,'telegram:-1000000000513/1000369/946686135','telegram','-1000000000513',1,'{"match":{"game":"trio","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a","from":"telegram:-1000000000513"},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000513"},{"id":"telegram:103","name":"Eve","from":"telegram:-1000000000513"}],"host":1,"moves":[{"to":0},{"to":6},{"to":12},{"to":1},{"to":7},{"to":13},{"to":2},{"to":8},{"to":14}],"deadline":"2000-01-02T00:23:55Z"},"window":{"message":"1000373","language":"en","drawing":946686235000000000},"heard":[939541689,2831112488,645312993,3088196674,3332593919,1811041687,462993688,2190600354,99503168,2632392186,3968723317,2083714276,3234692783,1588194060,538482609,1088364116]}',946686235000000000,0,0,'',946686239000,0,946686835000,946686835000);
INSERT INTO matches VALUES(946686240000000000,25,'telegram:-1000000000514/1000434/946686240','telegram','-1000000000514',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"playing","players":[{"id":"telegram:103","name":"Eve","from":"telegram:-1000000000514","aid":{"augmentation":"reviewing","augmentor":"perfect"},"impulses":{"subtle":true,"rare":true}},{"id":"telegram:102","name":"Bob","handle":"Bob_B","from":"telegram:-1000000000514"}],"host":1,"moves":[{"to":0},{"to":3},{"to":1},{"to":4}],"counsel":{"moves":4,"adviser":"perfect","advice":{"options":[{"move":{"to":2},"score":{"chance":100,"result":"win","plies":1}},{"move":{"to":5},"score":{"chance":50,"result":"draw"}},{"move":{"to":6},"score":{"chance":0,"result":"loss","plies":2}},{"move":{"to":7},"score":{"chance":0,"result":"loss","plies":2}},{"move":{"to":8},"score":{"chance":0,"result":"loss","plies":2}}],"turn":[{"to":2}],"score":{"chance":100,"result":"win","plies":1},"reason":{"kind":"wins","cells":"AAE=","lines":[{"way":"row","from":0,"to":2,"place":1}]}},"recommended":{"turn":[{"to":2}],"score":{"chance":100,"result":"win","plies":1},"reason":{"kind":"wins","cells":"AAE=","lines":[{"way":"row","from":0,"to":2,"place":1}]}}},"deadline":"2000-01-02T00:24:51Z"},"window":{"message":"1000438","language":"en","peeks":{"telegram:103":{"message":"103/1","pass":"photo:1000438","language":"en"}},"drawing":946686291000000000},"heard":[1308923494,2526533929,2449087792,21299361,2408376424,300449227,1868104054,1034480145,1304567454,3570093860]}',946686291000000000,0,0,'',946686295000,0,946686891000,946686891000);
INSERT INTO matches VALUES(946686296000000000,2,'discord:1300000000000000178','discord','520',1,'{"match":{"game":"wild","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"challenge","players":[{"id":"discord:103","name":"Eve","handle":"user103","from":"discord:2181038080"},{}],"host":1,"deadline":"2000-01-02T00:24:56Z"},"window":{"message":"1300000000000000179","pass":"946687136:/900000001/1300000000000000178.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","language":"en","drawing":946686296000000001}}',946686296000000001,0,0,'',946686300000,0,946772696000,946772696000);
INSERT INTO matches VALUES(946686301000000000,2,'discord:1300000000000000180','discord','4503599627370495',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","by_invitation":true,"side":"first","phase":"challenge","players":[{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a"},{}],"host":1,"deadline":"2000-01-02T00:25:01Z"},"window":{"message":"1300000000000000181","pass":"946687141:/900000001/1300000000000000180.interaction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-tokeninteraction-token","private":true,"language":"en","drawing":946686301000000001},"invitation":"2P4UAUH7"}',946686301000000001,0,0,'',946686305000,0,946772701000,946772701000);
INSERT INTO matches VALUES(946686346000000000,2,'telegram:-1000000000520/1000470/946686346','telegram','-1000000000520',1,'{"match":{"game":"wild","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","side":"first","phase":"challenge","players":[{"id":"telegram:103","name":"Eve","from":"telegram:-1000000000520"},{}],"host":1,"deadline":"2000-01-02T00:25:46Z"},"window":{"message":"1000474","language":"en","drawing":946686346000000001}}',946686346000000001,0,0,'',946686350000,0,946772746000,946772746000);
INSERT INTO matches VALUES(946686351000000000,2,'telegram:4503599627370495/1000475/946686351','telegram','4503599627370495',1,'{"match":{"game":"classic","pace":{"turn_time":86400000000000,"cpu_delay":600000000},"clock":"1d","by_invitation":true,"side":"first","phase":"challenge","players":[{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a"},{}],"host":1,"deadline":"2000-01-02T00:25:51Z"},"window":{"message":"1000479","private":true,"language":"en","drawing":946686351000000001},"invitation":"BVXLQBCO"}',946686351000000001,0,0,'',946686355000,0,946772751000,946772751000);
CREATE TABLE players (
    id          TEXT    NOT NULL PRIMARY KEY,
    platform    TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    handle      TEXT    NOT NULL,
    seen_at     BIGINT  NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    version     INTEGER NOT NULL
, owner    TEXT    NOT NULL DEFAULT '', universe TEXT    NOT NULL DEFAULT '', deleted  BOOLEAN NOT NULL DEFAULT FALSE, form     TEXT    NOT NULL DEFAULT '', games    INTEGER NOT NULL DEFAULT 0);
INSERT INTO players VALUES('discord:4503599627370495','discord','Ann','ann_a',946685323000,0,1,2,'','',0,'lost won',2);
INSERT INTO players VALUES('discord:102','discord','Bob','bob_b',946685473000,1,1,2,'','',0,'won lost',2);
INSERT INTO players VALUES('discord:120','discord','Lou','lou',946684987100,0,0,0,'','',0,'',0);
INSERT INTO players VALUES('2#discord:120','discord','Night Öwl 🦉','',946685007250,0,0,1,'discord:120','',0,'lost',1);
INSERT INTO players VALUES('discord:121','discord','Max','max_m',946685032250,0,0,1,'','',0,'lost',1);
INSERT INTO players VALUES('discord:103','discord','Eve','user103',946685473000,0,0,0,'','',0,'',0);
INSERT INTO players VALUES('telegram:4503599627370495','telegram','Ann','ann_a',946686145000,0,1,2,'','',0,'lost won',2);
INSERT INTO players VALUES('telegram:102','telegram','Bob','bob_b',946686391000,1,1,2,'','',0,'won lost',2);
INSERT INTO players VALUES('telegram:120','telegram','Lou','lou',946685708000,0,0,0,'','',0,'',0);
INSERT INTO players VALUES('2#telegram:120','telegram','Night Öwl 🦉','',946685735000,0,0,1,'telegram:120','',0,'lost',1);
INSERT INTO players VALUES('telegram:121','telegram','Max','max_m',946685760000,0,0,1,'','',0,'lost',1);
INSERT INTO players VALUES('telegram:103','telegram','Eve','',946686245000,0,0,0,'','',0,'',0);
CREATE TABLE engagements (
    player   TEXT   NOT NULL,
    match_id BIGINT NOT NULL,
    phase    TEXT   NOT NULL,
    PRIMARY KEY (player, match_id)
);
INSERT INTO engagements VALUES('discord:120',946685007250000000,'playing');
INSERT INTO engagements VALUES('discord:4503599627370495',946685063000000000,'playing');
INSERT INTO engagements VALUES('discord:102',946685063000000000,'playing');
INSERT INTO engagements VALUES('discord:4503599627370495',946685118000000000,'playing');
INSERT INTO engagements VALUES('discord:102',946685118000000000,'playing');
INSERT INTO engagements VALUES('discord:4503599627370495',946685253000000000,'playing');
INSERT INTO engagements VALUES('discord:102',946685253000000000,'playing');
INSERT INTO engagements VALUES('discord:4503599627370495',946685313000000000,'playing');
INSERT INTO engagements VALUES('discord:102',946685313000000000,'playing');
INSERT INTO engagements VALUES('discord:103',946685313000000000,'playing');
INSERT INTO engagements VALUES('discord:103',946685468000000000,'playing');
INSERT INTO engagements VALUES('discord:102',946685468000000000,'playing');
INSERT INTO engagements VALUES('telegram:120',946685735000000000,'playing');
INSERT INTO engagements VALUES('telegram:4503599627370495',946685885000000000,'playing');
INSERT INTO engagements VALUES('telegram:102',946685885000000000,'playing');
INSERT INTO engagements VALUES('telegram:4503599627370495',946685940000000000,'playing');
INSERT INTO engagements VALUES('telegram:102',946685940000000000,'playing');
INSERT INTO engagements VALUES('telegram:4503599627370495',946686075000000000,'playing');
INSERT INTO engagements VALUES('telegram:102',946686075000000000,'playing');
INSERT INTO engagements VALUES('telegram:4503599627370495',946686135000000000,'playing');
INSERT INTO engagements VALUES('telegram:102',946686135000000000,'playing');
INSERT INTO engagements VALUES('telegram:103',946686135000000000,'playing');
INSERT INTO engagements VALUES('telegram:103',946686240000000000,'playing');
INSERT INTO engagements VALUES('telegram:102',946686240000000000,'playing');
INSERT INTO engagements VALUES('discord:103',946686296000000000,'challenge');
INSERT INTO engagements VALUES('discord:4503599627370495',946686301000000000,'challenge');
INSERT INTO engagements VALUES('telegram:103',946686346000000000,'challenge');
INSERT INTO engagements VALUES('telegram:4503599627370495',946686351000000000,'challenge');
CREATE TABLE pings (
    invitee TEXT    NOT NULL PRIMARY KEY,
    since   BIGINT  NOT NULL,
    sent    INTEGER NOT NULL
);
INSERT INTO pings VALUES('discord@bob_b',946685468000,1);
INSERT INTO pings VALUES('telegram@bob_b',946686240000,1);
CREATE TABLE links (
    kind     TEXT   NOT NULL,
    name     TEXT   NOT NULL,
    match_id BIGINT NOT NULL,
    PRIMARY KEY (kind, name, match_id)
);
INSERT INTO links VALUES('person','discord:102',946684807000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946684807000000000);
INSERT INTO links VALUES('person','discord:102',946684927000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946684927000000000);
INSERT INTO links VALUES('person','discord:120',946684992200000000);
INSERT INTO links VALUES('person','discord:120',946685007250000000);
INSERT INTO links VALUES('person','discord:121',946685032250000000);
INSERT INTO links VALUES('person','discord:102',946685063000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946685063000000000);
INSERT INTO links VALUES('person','discord:102',946685118000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946685118000000000);
INSERT INTO links VALUES('person','discord:102',946685253000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946685253000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946685313000000000);
INSERT INTO links VALUES('person','discord:102',946685313000000000);
INSERT INTO links VALUES('person','discord:103',946685313000000000);
INSERT INTO links VALUES('person','discord:102',946685468000000000);
INSERT INTO links VALUES('person','discord:103',946685468000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946685524000000000);
INSERT INTO links VALUES('person','telegram:102',946685524000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946685644000000000);
INSERT INTO links VALUES('person','telegram:102',946685644000000000);
INSERT INTO links VALUES('person','telegram:120',946685717000000000);
INSERT INTO links VALUES('person','telegram:120',946685735000000000);
INSERT INTO links VALUES('person','telegram:121',946685760000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946685885000000000);
INSERT INTO links VALUES('person','telegram:102',946685885000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946685940000000000);
INSERT INTO links VALUES('person','telegram:102',946685940000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946686075000000000);
INSERT INTO links VALUES('person','telegram:102',946686075000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946686135000000000);
INSERT INTO links VALUES('person','telegram:102',946686135000000000);
INSERT INTO links VALUES('person','telegram:103',946686135000000000);
INSERT INTO links VALUES('person','telegram:103',946686240000000000);
INSERT INTO links VALUES('person','telegram:102',946686240000000000);
INSERT INTO links VALUES('person','discord:103',946686296000000000);
INSERT INTO links VALUES('invitation','2P4UAUH7',946686301000000000);
INSERT INTO links VALUES('person','discord:4503599627370495',946686301000000000);
INSERT INTO links VALUES('person','telegram:103',946686346000000000);
INSERT INTO links VALUES('invitation','BVXLQBCO',946686351000000000);
INSERT INTO links VALUES('person','telegram:4503599627370495',946686351000000000);
CREATE TABLE profiles (
    id      TEXT   NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL,
    state   TEXT   NOT NULL
);
INSERT INTO profiles VALUES('discord:4503599627370495',8,'{"account":{"id":"discord:4503599627370495","name":"Ann","handle":"ann_a"},"recent":{"games":["classic","trio","phantom","gomoku","misere"],"opponents":[{"kind":"invitee"},{"kind":"friend","person":{"id":"discord:102","name":"Bob","handle":"bob_b"}}],"clocks":["1d"]},"settings":{"blocked":[{"id":"discord:121","name":"Max","handle":"max_m"}]}}');
INSERT INTO profiles VALUES('discord:120',4,'{"account":{"id":"discord:120","name":"Lou","handle":"lou"},"personas":[{"id":2,"name":"Night Öwl 🦉"},{"id":1,"name":"Early Bird"}],"last_persona":2,"recent":{"opponents":[{"kind":"cpu","level":"perfect"},{"kind":"cpu","level":"easy"}],"clocks":["1d"]}}');
INSERT INTO profiles VALUES('discord:103',2,'{"account":{"id":"discord:103","name":"Eve","handle":"user103"},"recent":{"opponents":[{"kind":"friend","person":{"id":"discord:102","name":"Bob","handle":"bob_b"}}],"clocks":["1d"],"augmentations":["alone","reviewing"]}}');
INSERT INTO profiles VALUES('telegram:4503599627370495',8,'{"account":{"id":"telegram:4503599627370495","name":"Ann","handle":"ann_a"},"recent":{"games":["classic","trio","phantom","gomoku","misere"],"opponents":[{"kind":"invitee"},{"kind":"friend","person":{"name":"@Bob_B","handle":"Bob_B"}}],"clocks":["1d"]},"settings":{"blocked":[{"id":"telegram:121","name":"Max","handle":"max_m"}]}}');
INSERT INTO profiles VALUES('telegram:120',4,'{"account":{"id":"telegram:120","name":"Lou","handle":"lou"},"personas":[{"id":2,"name":"Night Öwl 🦉"},{"id":1,"name":"Early Bird"}],"last_persona":2,"recent":{"opponents":[{"kind":"cpu","level":"perfect"},{"kind":"cpu","level":"easy"}],"clocks":["1d"]}}');
INSERT INTO profiles VALUES('telegram:103',2,'{"account":{"id":"telegram:103","name":"Eve"},"recent":{"opponents":[{"kind":"friend","person":{"name":"@Bob_B","handle":"Bob_B"}}],"clocks":["1d"],"augmentations":["alone","reviewing"]}}');
INSERT INTO profiles VALUES('telegram:102',1,'{"account":{"id":"telegram:102","name":"Bob","handle":"Bob_B"},"seal":"3M2D6KZIWZSDR7MJTK4N5LT23O","offered_in":"en"}');
CREATE TABLE contacts (
    contact TEXT NOT NULL,
    profile TEXT NOT NULL,
    PRIMARY KEY (contact, profile)
);
INSERT INTO contacts VALUES('discord:102','discord:4503599627370495');
INSERT INTO contacts VALUES('discord:121','discord:4503599627370495');
INSERT INTO contacts VALUES('discord:102','discord:103');
INSERT INTO contacts VALUES('telegram@bob_b','telegram:4503599627370495');
INSERT INTO contacts VALUES('telegram:121','telegram:4503599627370495');
INSERT INTO contacts VALUES('telegram@bob_b','telegram:103');
CREATE TABLE communities (
    id       TEXT   NOT NULL PRIMARY KEY,
    first_id TEXT   NOT NULL,
    version  BIGINT NOT NULL,
    state    TEXT   NOT NULL
);
INSERT INTO communities VALUES('discord:2181038080','discord:2181038080',4,'{"places":[{"id":"520","name":"#room-520"}],"cooldown":900000000000,"game":"wild","clock":"1d"}');
INSERT INTO communities VALUES('discord:2185232384','discord:2185232384',1,'{"admins_only":true}');
INSERT INTO communities VALUES('telegram:-1000000000520','telegram:-1000000000520',4,'{"places":[{"id":"1"}],"cooldown":900000000000,"game":"wild","clock":"1d"}');
INSERT INTO communities VALUES('telegram:-1000000000521','telegram:-1000000000521',1,'{"admins_only":true}');
CREATE TABLE cooldowns (
    account   TEXT   NOT NULL,
    community TEXT   NOT NULL,
    since     BIGINT NOT NULL,
    PRIMARY KEY (account, community)
);
INSERT INTO cooldowns VALUES('discord:103','discord:2181038080',946686296000);
INSERT INTO cooldowns VALUES('telegram:103','telegram:-1000000000520',946686346000);
CREATE TABLE pairs (
    low   TEXT    NOT NULL,
    high  TEXT    NOT NULL,
    day   BIGINT  NOT NULL,
    rated INTEGER NOT NULL,
    PRIMARY KEY (low, high)
);
INSERT INTO pairs VALUES('discord:102','discord:4503599627370495',10957,2);
INSERT INTO pairs VALUES('telegram:102','telegram:4503599627370495',10957,2);
CREATE TABLE history (
    player   TEXT    NOT NULL,
    number   INTEGER NOT NULL,
    match_id BIGINT  NOT NULL,
    ended_at BIGINT  NOT NULL,
    PRIMARY KEY (player, number)
);
INSERT INTO history VALUES('discord:102',1,946684807000000000,946684862000);
INSERT INTO history VALUES('discord:4503599627370495',1,946684807000000000,946684862000);
INSERT INTO history VALUES('discord:102',2,946684927000000000,946684982000);
INSERT INTO history VALUES('discord:4503599627370495',2,946684927000000000,946684982000);
INSERT INTO history VALUES('2#discord:120',1,946684992200000000,946685002200);
INSERT INTO history VALUES('discord:121',1,946685032250000000,946685042250);
INSERT INTO history VALUES('telegram:102',1,946685524000000000,946685579000);
INSERT INTO history VALUES('telegram:4503599627370495',1,946685524000000000,946685579000);
INSERT INTO history VALUES('telegram:102',2,946685644000000000,946685699000);
INSERT INTO history VALUES('telegram:4503599627370495',2,946685644000000000,946685699000);
INSERT INTO history VALUES('2#telegram:120',1,946685717000000000,946685727000);
INSERT INTO history VALUES('telegram:121',1,946685760000000000,946685770000);
CREATE TABLE ratings (
    player     TEXT             NOT NULL,
    game       TEXT             NOT NULL,
    points     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins       INTEGER          NOT NULL,
    losses     INTEGER          NOT NULL,
    draws      INTEGER          NOT NULL,
    rated_at   BIGINT           NOT NULL,
    PRIMARY KEY (player, game)
);
INSERT INTO ratings VALUES('discord:4503599627370495','classic',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1,0,0,946684862000);
INSERT INTO ratings VALUES('discord:102','classic',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,0,1,0,946684862000);
INSERT INTO ratings VALUES('discord:4503599627370495','misere',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,0,1,0,946684982000);
INSERT INTO ratings VALUES('discord:102','misere',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1,0,0,946684982000);
INSERT INTO ratings VALUES('telegram:4503599627370495','classic',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1,0,0,946685579000);
INSERT INTO ratings VALUES('telegram:102','classic',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,0,1,0,946685579000);
INSERT INTO ratings VALUES('telegram:4503599627370495','misere',1337.6891060937020938,290.31896371798046629,0.059999675372338141798,0,1,0,946685699000);
INSERT INTO ratings VALUES('telegram:102','misere',1662.310893906297906,290.31896371798046629,0.059999675372338141798,1,0,0,946685699000);
CREATE TABLE members (
    player    TEXT NOT NULL,
    community TEXT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (player, community)
);
INSERT INTO members VALUES('discord:4503599627370495','everyone','Ann');
INSERT INTO members VALUES('discord:4503599627370495','discord:2101346304','Ann');
INSERT INTO members VALUES('discord:102','everyone','Bob');
INSERT INTO members VALUES('discord:102','discord:2101346304','Bob');
INSERT INTO members VALUES('telegram:4503599627370495','everyone','Ann');
INSERT INTO members VALUES('telegram:4503599627370495','telegram:-1000000000501','Ann');
INSERT INTO members VALUES('telegram:102','everyone','Bob');
INSERT INTO members VALUES('telegram:102','telegram:-1000000000501','Bob');
CREATE TABLE standings (
    player    TEXT    NOT NULL,
    community TEXT    NOT NULL,
    game      TEXT    NOT NULL,
    score     INTEGER NOT NULL,
    PRIMARY KEY (player, community, game)
);
INSERT INTO standings VALUES('discord:4503599627370495','everyone','classic',1662);
INSERT INTO standings VALUES('discord:4503599627370495','discord:2101346304','classic',1662);
INSERT INTO standings VALUES('discord:102','everyone','classic',1338);
INSERT INTO standings VALUES('discord:102','discord:2101346304','classic',1338);
INSERT INTO standings VALUES('discord:4503599627370495','everyone','misere',1338);
INSERT INTO standings VALUES('discord:4503599627370495','discord:2101346304','misere',1338);
INSERT INTO standings VALUES('discord:102','everyone','misere',1662);
INSERT INTO standings VALUES('discord:102','discord:2101346304','misere',1662);
INSERT INTO standings VALUES('telegram:4503599627370495','everyone','classic',1662);
INSERT INTO standings VALUES('telegram:4503599627370495','telegram:-1000000000501','classic',1662);
INSERT INTO standings VALUES('telegram:102','everyone','classic',1338);
INSERT INTO standings VALUES('telegram:102','telegram:-1000000000501','classic',1338);
INSERT INTO standings VALUES('telegram:4503599627370495','everyone','misere',1338);
INSERT INTO standings VALUES('telegram:4503599627370495','telegram:-1000000000501','misere',1338);
INSERT INTO standings VALUES('telegram:102','everyone','misere',1662);
INSERT INTO standings VALUES('telegram:102','telegram:-1000000000501','misere',1662);
CREATE TABLE rungs (
    community TEXT    NOT NULL,
    game      TEXT    NOT NULL,
    score     INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (community, game, score)
);
INSERT INTO rungs VALUES('discord:2101346304','classic',1338,1);
INSERT INTO rungs VALUES('discord:2101346304','classic',1662,1);
INSERT INTO rungs VALUES('everyone','classic',1338,2);
INSERT INTO rungs VALUES('everyone','classic',1662,2);
INSERT INTO rungs VALUES('discord:2101346304','misere',1338,1);
INSERT INTO rungs VALUES('discord:2101346304','misere',1662,1);
INSERT INTO rungs VALUES('everyone','misere',1338,2);
INSERT INTO rungs VALUES('everyone','misere',1662,2);
INSERT INTO rungs VALUES('telegram:-1000000000501','classic',1338,1);
INSERT INTO rungs VALUES('telegram:-1000000000501','classic',1662,1);
INSERT INTO rungs VALUES('telegram:-1000000000501','misere',1338,1);
INSERT INTO rungs VALUES('telegram:-1000000000501','misere',1662,1);
CREATE TABLE tallies (
    player   TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    opponent TEXT    NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (player, level, opponent)
) WITHOUT ROWID;
INSERT INTO tallies VALUES('2#discord:120','easy','',0,1,0);
INSERT INTO tallies VALUES('2#telegram:120','easy','',0,1,0);
INSERT INTO tallies VALUES('discord:102','','discord:4503599627370495',1,1,0);
INSERT INTO tallies VALUES('discord:121','medium','',0,1,0);
INSERT INTO tallies VALUES('discord:4503599627370495','','discord:102',1,1,0);
INSERT INTO tallies VALUES('telegram:102','','telegram:4503599627370495',1,1,0);
INSERT INTO tallies VALUES('telegram:121','medium','',0,1,0);
INSERT INTO tallies VALUES('telegram:4503599627370495','','telegram:102',1,1,0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('noughts_migrations',4);
CREATE INDEX matches_by_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX matches_by_chat ON matches (chat) WHERE live = TRUE;
CREATE INDEX players_by_handle ON players (platform, handle);
CREATE INDEX contacts_by_profile ON contacts (profile);
CREATE INDEX pairs_by_high ON pairs (high);
CREATE INDEX players_by_owner ON players (owner);
CREATE INDEX history_by_match ON history (match_id);
CREATE INDEX standings_by_score ON standings (community, game, score, player);
CREATE INDEX tallies_by_opponent ON tallies (opponent) WHERE level IN ('', '+');
COMMIT;
