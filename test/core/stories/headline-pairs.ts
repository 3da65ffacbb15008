// Model-labelled: a language model wrote and judged these pairs, and no native reader has checked them.
type Pair = [string, string];

const pairs = (lines: string): Pair[] =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' ⇔ ') as Pair);

export const SAME: Record<string, Pair[]> = {
  English: pairs(`
    Ferry runs aground off Oslo - Reuters ⇔ Ferry runs aground off Oslo | The Fjord Times
    Ferry runs aground off Oslo ⇔ Ferry Runs Aground Off Oslo
    ferry runs aground off oslo ⇔ Passenger ferry runs aground off Oslo, police say
    Three hurt in Leeds warehouse blast ⇔ 3 injured in Leeds warehouse explosion
    Acme buys Globex for $1.5bn ⇔ Acme to buy Globex for 1,500 million dollars
    Acme unveils folding phone in Berlin ⇔ Acme presents folding phone in Berlin
    U.S. regulator fines India's largest bank ⇔ US regulator fines largest Indian bank
    Widget v1.2.3 released with faster start ⇔ Widget 1.2.3 released with faster start
    Storm closes ports of Spain and Italy ⇔ Storm closes ports of Italy and Spain`),
  German: pairs(`
    Bundestag beschließt neues Mietrecht | tagesschau.de ⇔ Bundestag beschließt neues Mietrecht - DER SPIEGEL
    Bahnstreik legt Verkehr in Hessen lahm ⇔ Bahn-Streik legt den Verkehr in Hessen lahm
    Drei Verletzte bei Brand in Kassel ⇔ 3 Verletzte bei schwerem Brand in Kassel
    Autobauer streicht 30.000 Stellen ⇔ Autobauer streicht 30000 Stellen - Nordsee-Zeitung
    Stadt zahlt 2,5 Millionen Euro für neue Brücke ⇔ Stadt zahlt 2,5 Mio. € für neue Brücke
    Drei Verletzte bei Brand in Frankfurt (Oder) ⇔ Drei Verletzte bei Brand in Frankfurt an der Oder
    Die Regierung plant höhere Renten ⇔ Regierung plant höhere Renten
    Kassel: Großbrand in Lagerhalle gelöscht ⇔ Großbrand in Lagerhalle in Kassel gelöscht`),
  Japanese: pairs(`
    日銀が政策金利を引き上げ（朝日新聞） - Yahoo!ニュース ⇔ 日銀、政策金利を引き上げ - 日本経済新聞
    【速報】青森県で震度４の地震 ⇔ 青森県で震度4の地震
    青森県で震度4の地震（写真） ⇔ 青森県で震度4の地震
    花火大会に3万人が来場 ⇔ 花火大会に30000人が来場
    新工場に1億2千万円を投資 ⇔ 新工場に1億2000万円投資
    札幌の住宅で火事、三人けが ⇔ 札幌の住宅で火事 3人けが
    トヨタ、新型の電気自動車を発表 ⇔ トヨタが新型電気自動車を正式発表`),
  Korean: pairs(`
    한국은행, 기준금리 동결 결정 - 연합뉴스 ⇔ [속보] 한국은행이 기준금리를 동결 결정
    부산 공장 화재로 3명 부상 ⇔ 부산 공장에서 화재, 3명이 부상
    불꽃축제에 관람객 3만명 몰려 ⇔ 불꽃축제 관람객 30,000명 몰려
    삼성전자, 새 반도체 공장 착공 ⇔ 삼성전자 새 반도체공장 착공했다
    서울 전역에 폭염 경보 발령 | 한국일보 ⇔ 오늘 서울 전역 폭염 경보 발령`),
  Chinese: pairs(`
    央行宣布下调存款利率 - 新华网 ⇔ 央行宣布下调存款利率_澎湃新闻
    四川发生５级地震 ⇔ 快讯：四川发生5级地震
    音乐节吸引3万名观众 ⇔ 音乐节吸引了30000名观众`),
};

export const DIFFERENT: Record<string, Pair[]> = {
  English: pairs(`
    Cloud storage outage under investigation - Frankfurt ⇔ Cloud storage outage under investigation - Tokyo
    Yellow weather warning for heavy rain | Kent ⇔ Yellow weather warning for heavy rain | Essex
    Heavy Snow Closes Schools Across Austria ⇔ Heavy Snow Closes Schools Across Australia
    heavy snow closes schools across iran ⇔ heavy snow closes schools across iraq
    Floods displace thousands in Niger ⇔ Floods displace thousands in Nigeria
    Flood closes main bridge in Paris ⇔ Flood closes main bridge in Paris, Texas
    Strike closes schools across Ireland ⇔ Strike closes schools across Northern Ireland
    Voters go to the polls in Guinea ⇔ Voters go to the polls in Equatorial Guinea
    Strong quake shakes buildings in Mexico ⇔ Strong quake shakes buildings in Mexico City
    Will Smith wins best actor award in Berlin ⇔ Sam Smith wins best actor award in Berlin
    Critical nginx flaw lets attackers take over Linux servers ⇔ Critical systemd flaw lets attackers take over Linux servers
    Smith named head coach of City ⇔ Jones named head coach of City
    Raised error rates on Lambda in eu-west-1 ⇔ Raised error rates on Lambda in us-west-1
    Ubuntu Security Notice: curl vulnerability fixed ⇔ Ubuntu Security Notice: sudo vulnerability fixed
    Researchers at Acme disclose flaw in curl ⇔ Researchers at Acme disclose flaw in sudo
    Widget 1.1 released with faster start ⇔ Widget 1.10 released with faster start
    Widget 1.2.3 released with faster start ⇔ Widget 1.2.3-rc released with faster start
    Acme raises Series A funding round ⇔ Acme raises Series B funding round
    Four injured in Leeds warehouse fire ⇔ Five injured in Leeds warehouse fire
    Leeds fire leaves 3 dead, 5 injured ⇔ Leeds fire leaves 5 dead, 3 injured
    Acme buys Globex for $2 million ⇔ Acme buys Globex for $2 billion
    Oslo expects -5 degrees on Monday ⇔ Oslo expects 5 degrees on Monday
    Inflation in Spain rises to 3 percent ⇔ Inflation in Spain falls to 3 percent
    Smith wins appeal at Supreme Court ⇔ Smith loses appeal at Supreme Court
    Senate approves budget bill on Friday ⇔ Senate rejects budget bill on Friday
    Court rules Texas border law constitutional ⇔ Court rules Texas border law unconstitutional
    Smith will run for mayor of Leeds ⇔ Smith won't run for mayor of Leeds
    Database outage in Frankfurt region ⇔ Database outage in Frankfurt region resolved
    Storm warning issued for Kent ⇔ Storm warning issued for Kent and Essex
    ✅ Nightly build of main branch ⇔ ❌ Nightly build of main branch
    Airline halts all flights to Lima ⇔ Airline halts all flights from Lima`),
  German: pairs(`
    Drei Verletzte bei Brand in Kassel ⇔ Drei Verletzte bei Brand in Fulda
    Drei Verletzte bei Brand in Kassel ⇔ Vier Verletzte bei Brand in Kassel
    Drei Verletzte bei Brand in Frankfurt ⇔ Drei Verletzte bei Brand in Frankfurt (Oder)
    Frankfurt: Drei Verletzte bei Brand ⇔ Frankfurt/Oder: Drei Verletzte bei Brand
    Drei Verletzte bei Brand in Frankfurt ⇔ Drei Verletzte bei Brand in Frankfurt an der Oder
    Drei Verletzte bei Brand in Ulm ⇔ Drei Verletzte bei Brand in Neu-Ulm
    Drei Verletzte bei Brand in Homburg ⇔ Drei Verletzte bei Brand in Bad Homburg
    Landtag in Sachsen beschließt neuen Haushalt ⇔ Landtag in Sachsen-Anhalt beschließt neuen Haushalt
    Polizei räumt Berliner Hauptbahnhof nach Drohung ⇔ Polizei räumt Kölner Hauptbahnhof nach Drohung
    Sturmflut trifft Nordseeküste am Abend ⇔ Sturmflut trifft Ostseeküste am Abend
    Neue französische Regierung plant Reform der Rente ⇔ Neue spanische Regierung plant Reform der Rente
    Inflation steigt im März auf 2,5 Prozent ⇔ Inflation sinkt im März auf 2,5 Prozent
    Bundesrat billigt Haushalt 2027 ⇔ Bundesrat stoppt Haushalt 2027
    Minister Weber tritt zurück ⇔ Minister Weber tritt nicht zurück
    Stadtrat stimmt für neue Brücke ⇔ Stadtrat stimmt gegen neue Brücke
    Investor steigt bei Werft ein ⇔ Investor steigt bei Werft aus
    müller wird neuer trainer in mainz ⇔ möller wird neuer trainer in mainz`),
  Japanese: pairs(`
    青森県で震度4の地震 ⇔ 岩手県で震度4の地震
    青森県で震度４の地震 ⇔ 青森県で震度３の地震
    東京都で大雨警報を発表 ⇔ 京都で大雨警報を発表
    大阪市の住宅で火事 2人けが ⇔ 東大阪市の住宅で火事 2人けが
    府中市の住宅で火事 2人けが ⇔ 府中市（広島）の住宅で火事 2人けが
    台風十号が九州に上陸 暴風に警戒 ⇔ 台風十二号が九州に上陸 暴風に警戒
    むつ市の住宅で火事 2人けが ⇔ いわき市の住宅で火事 2人けが
    花火大会に3万人が来場 ⇔ 花火大会に3千人が来場
    新社長に山田氏が就任 ⇔ 新社長に山本氏が就任
    日銀が政策金利を引き上げ ⇔ 日銀が政策金利を引き下げ
    首相、年内に衆院を解散 ⇔ 首相、年内に衆院を解散せず
    沖縄県に津波注意報 ⇔ 沖縄県の津波注意報を解除
    日本がドイツに逆転勝利 ⇔ ドイツが日本に逆転勝利
    大雨警報を発表しました（千葉） ⇔ 大雨警報を発表しました（埼玉）`),
  Korean: pairs(`
    부산 공장 화재로 3명 부상 ⇔ 울산 공장 화재로 3명 부상
    부산 공장 화재로 3명 부상 ⇔ 부산 공장 화재로 4명 부상
    부산 공장 화재로 두 명 부상 ⇔ 부산 공장 화재로 세 명 부상
    광주 공장 화재로 3명 부상 ⇔ 경기 광주 공장 화재로 3명 부상
    광주에서 공장 화재로 3명 부상 ⇔ 경기도 광주에서 공장 화재로 3명 부상
    새 대표에 김민수가 선출됐다 ⇔ 새 대표에 김민호가 선출됐다
    코스피, 외국인 매매에 2% 상승 마감 ⇔ 코스피, 외국인 매매에 2% 하락 마감
    정부, 내년 전기요금 인상 ⇔ 정부, 내년 전기요금 인상 안 한다
    정부, 내년 전기요금 인상 계획 ⇔ 정부, 내년 전기요금 인상 계획 없다
    한국이 일본을 꺾고 결승 진출 ⇔ 일본이 한국을 꺾고 결승 진출
    한국, 일본 꺾고 결승 진출 ⇔ 일본, 한국 꺾고 결승 진출`),
  Chinese: pairs(`
    四川发生5级地震 ⇔ 云南发生5级地震
    四川发生5级地震 ⇔ 四川发生6级地震
    央行宣布下调存款利率 ⇔ 央行宣布上调存款利率
    公司宣布将裁员 ⇔ 公司宣布不会裁员
    会议通过新的预算方案 ⇔ 会议未通过新的预算方案`),
};
