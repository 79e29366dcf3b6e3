package numeral_test

import (
	"slices"
	"testing"

	"xinfotabs/langs/numeral"
)

// A rendering is a source with a right translation and a wrong one. Either may be missing.
type rendering struct{ to, source, right, wrong string }

func compare(t *testing.T, renderings []rendering) {
	t.Helper()
	for _, c := range renderings {
		if got := numeral.Compare(c.source, c.right, en, tag(c.to)); c.right != "" && got != nil {
			t.Errorf("%s: %q for %q: %v", c.to, c.right, c.source, got)
		}
		if c.wrong != "" && numeral.Compare(c.source, c.wrong, en, tag(c.to)) == nil {
			t.Errorf("%s: %q passes for %q", c.to, c.wrong, c.source)
		}
	}
}

func TestCompareFigures(t *testing.T) {
	compare(t, []rendering{
		{"de", "1,148 acres", "1.148 Acres", "4.148 Acres"},
		{"de", "15,000", "15.000", "15,000"},
		{"de", "It cost over $200 million.", "Es kostete über 200 Millionen Dollar.", "Es kostete über 200 Millionen."},
		{"de", "It has 20 million people.", "Es hat 20 Millionen Einwohner.", "Es hat 21 Millionen Einwohner."},
		{"fr", "It was recorded over two years.", "Il a été enregistré sur deux ans.", ""},
		{"fr", "It gave off ash over 24 hours.", "Il a émis des cendres sur 24 heures.", "Il a émis des cendres 24 heures."},
		{"fr", "It lasted over two years.", "Cela a duré plus de deux ans.", "Cela a duré deux ans."},
		{"de", "$47.318 million on a $212 budget", "47,318 Millionen $ bei 212 $ Budget", "47.318 Millionen $ bei 212 $ Budget"},
		{"de", "Stable release 2.14.x", "Stabile Version 2.14.x", "Stabile Version 2.15.x"},
		{"de", "10-15 million", "10 bis 15 Millionen", "10 bis 50 Millionen"},
		{"de", "2017–18", "2017–2018", "2017–2019"},
		{"de", "15.417°S 28.283°E", "15.417°S 28.283°E", "15.471°S 28.283°E"},
		{"de", "at 5 p.m.", "um 17 Uhr", "um 18 Uhr"},
		{"de", "It is old.", "Es ist alt.", "Es ist 40 Jahre alt."},
		{"de", "2 March 1981", "2.3.1981", "2. Mai 1981"},
		{"zh", "March 2, 1981", "1981年3月2日", "1981年4月2日"},
		{"zh", "8,800,000", "880万", "880,000"},
		{"zh", "$25.1 million", "2510万美元", "25.1万美元"},
		{"ko", "435,114", "43만 5114", "4354"},
		{"hi", "8,800,000", "88 लाख", "8.8 लाख"},
		{"hi", "1888", "१८८८", "१८८"},
		{"ar", "435,114", "٤٣٥٬١١٤", "٤٣٥٤"},
	})
}

func TestCompareUnits(t *testing.T) {
	compare(t, []rendering{
		{"de", "995 m (3,264 ft)", "995 m (3.264 ft)", "995 m"},
		{"de", "0.68 sq mi (1.77 km²)", "0,68 mi² (1,77 km²)", "0,68 km2 (1,77 km2)"},
		{"de", "385 miles away", "620 Kilometer entfernt", "385 Kilometer entfernt"},
		{"de", "385 miles away", "", "360 Kilometer entfernt"},
		{"de", "over 200 miles", "über 320 km", "320 km"},
		{"de", "2 to 4 inches", "5 bis 10 Zentimeter", "5 bis 10 Meter"},
		{"de", "6 ft 6 in", "1,98 m", "1,50 m"},
		{"de", "80 degrees", "27 °C", "37 °C"},
		{"de", "195 km/h", "195 km / h", "195 mph"},
		{"ru", "30.73 km²", "30,73 км²", "30,73 км"},
		{"ko", "£11 million", "1100만 파운드", "1100만 달러"},
	})
}

func TestCompareBillions(t *testing.T) {
	const source = "2 billion"
	compare(t, []rendering{
		{"de", source, "2 Milliarden", "2 Billionen"},
		{"fr", source, "2 milliards", "2 billions"},
		{"es", source, "2000 millones", "2 billones"},
		{"af", source, "2 miljard", "2 biljoen"},
		{"ro", source, "2 miliarde", "2 milioane"},
		{"ru", source, "2 млрд", "2 млн"},
		{"zh", source, "20亿", "2亿"},
		{"ko", source, "20억", "2억"},
		{"hi", source, "2 अरब", "2 करोड़"},
		{"ar", source, "2 مليار", "2 مليون"},
	})
}

func TestCompareNumberWords(t *testing.T) {
	const source = "twenty-five songs"
	compare(t, []rendering{
		{"de", source, "fünfundzwanzig Lieder", "zweiundfünfzig Lieder"},
		{"fr", source, "vingt-cinq chansons", "vingt chansons"},
		{"es", source, "veinticinco canciones", "quince canciones"},
		{"af", source, "vyf-en-twintig liedjies", "vyftien liedjies"},
		{"ro", source, "douăzeci și cinci de cântece", "cincizeci de cântece"},
		{"ru", source, "двадцать пять песен", "двадцать песен"},
		{"zh", source, "二十五首歌", "十五首歌"},
		{"ko", source, "스물다섯 곡", "열다섯 곡"},
		{"hi", source, "पच्चीस गाने", "पचास गाने"},
		{"ar", source, "خمسة وعشرون أغنية", "خمسون أغنية"},
		{"fr", "92 songs", "quatre-vingt-douze chansons", "quatre-vingts chansons"},
		{"ru", "more than half a million", "более полумиллиона", "более миллиона"},
		{"ar", "Keane was active for less than two decades.", "كانت كيان نشطة لأقل من عقدين.", "كانت كيان نشطة لفترة أقل من عشر سنوات."},
		{"de", "for over a decade and a half", "seit über anderthalb Jahrzehnten", "seit über zweieinhalb Jahrzehnten"},
		{"de", "for a decade and a half", "15 Jahre lang", "10,5 Jahre lang"},
		{"fr", "for a decade and a half", "pendant une décennie et demie", "pendant une décennie"},
		{"es", "for a decade and a half", "durante década y media", "durante dos décadas"},
		{"de", "sixty and a half years", "60,5 Jahre", "70 Jahre"},
		{"de", "a million and a half", "anderthalb Millionen", "eine Million"},
		{"de", "rain in the Four Corners", "Regen in den Four Corners", ""},
		{"ru", "a decades-old dispute", "многолетний спор", ""},
	})
}

func TestCompareDecadesAndAges(t *testing.T) {
	const source = "in the mid 1600s"
	compare(t, []rendering{
		{"de", source, "Mitte des 17. Jahrhunderts", "Mitte des 16. Jahrhunderts"},
		{"de", source, "Mitte der 1600er", "im Jahr 1600"},
		{"fr", source, "au milieu du XVIIe siècle", "au milieu du XVIe siècle"},
		{"es", source, "a mediados del siglo XVII", "a mediados del siglo XVI"},
		{"af", source, "in die middel van die 17de eeu", "in die middel van die 16de eeu"},
		{"ro", source, "la mijlocul secolului al XVII-lea", "la mijlocul secolului al XVI-lea"},
		{"ru", source, "в середине XVII века", "в середине XVI века"},
		{"zh", source, "17世纪中期", "16世纪中期"},
		{"ko", source, "17세기 중반", "16세기 중반"},
		{"hi", source, "17वीं सदी के मध्य में", "16वीं सदी के मध्य में"},
		{"ar", source, "في منتصف القرن السابع عشر", "في منتصف القرن السادس عشر"},
		{"zh", "the 19th century", "对十九世纪", "对十八世纪"},
		{"de", "in the 1980s", "in den 80er Jahren", "in den 90er Jahren"},
		{"ar", "died in his 50's", "توفي في الخمسينيات من عمره", "توفي في الخامسة عشرة"},
		{"de", "She was in her late twenties.", "Sie war Ende zwanzig.", "Sie war Ende dreißig."},
		{"de", "He died in his mid 50s.", "Er starb mit Mitte 50.", "Er starb mit 50."},
		{"de", "He is in his early forties.", "Er ist Anfang vierzig.", "Er ist am Anfang des Films vierzig."},
		{"fr", "in her thirties", "dans la trentaine", "à trente ans"},
		{"zh", "in his thirties", "三十多岁", "三十岁"},
	})
}

func TestCompareBounds(t *testing.T) {
	const over, before = "over 300 members", "before 1990"
	compare(t, []rendering{
		{"de", over, "über 300 Mitglieder", "unter 300 Mitglieder"},
		{"fr", over, "plus de 300 membres", "moins de 300 membres"},
		{"es", over, "más de 300 miembros", "menos de 300 miembros"},
		{"af", over, "meer as 300 lede", "minder as 300 lede"},
		{"ro", over, "peste 300 de membri", "sub 300 de membri"},
		{"ru", over, "более 300 членов", "менее 300 членов"},
		{"zh", over, "超过300名会员", "不到300名会员"},
		{"ko", over, "300명 이상의 회원", "300명 미만의 회원"},
		{"hi", over, "300 से अधिक सदस्य", "300 से कम सदस्य"},
		{"ar", over, "أكثر من 300 عضو", "أقل من 300 عضو"},
		{"de", before, "vor 1990", "nach 1990"},
		{"fr", before, "avant 1990", "en 1990"},
		{"ru", before, "до 1990 года", "после 1990 года"},
		{"zh", before, "1990年之前", "1990年之后"},
		{"de", "has a membership over 100,000.", "hat über 100.000 Mitglieder.", "hat eine Mitgliedschaft von über"},
		{"de", "over a year", "über ein Jahr", "ein Jahr"},
		{"fr", "made over a two-year period", "fait sur une période de deux ans", ""},
	})
}

func TestCompareWithoutWordList(t *testing.T) {
	compare(t, []rendering{
		{"fi", "over 1,148 seats", "yli 1 148 paikkaa", "yli 4 148 paikkaa"},
		{"fi", "3 albums", "kolme albumia", "4 albumia"},
		{"fi", "2 billion", "2 miljardia", "2 miljoonaa"},
	})
}

func TestCompareReasons(t *testing.T) {
	for _, c := range [][3]string{
		{"435,114", "4354", "“435,114” became “4354”"},
		{"15,000", "15,000", "“15,000” is another amount in German"},
		{"12 songs", "Lieder", "“12” is missing or changed"},
		{"before 1990", "nach 1990", "“before 1990” is reversed or lost"},
	} {
		if got := numeral.Compare(c[0], c[1], en, tag("de")); !slices.Equal(got, c[2:]) {
			t.Errorf("%q for %q: %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestDigits(t *testing.T) {
	for _, c := range []struct {
		source, translation string
		want                bool
	}{
		{"1,148 acres", "1.148 Acres", true},
		{"1888", "१८८८", true},
		{"8,800,000", "880万", true},
		{"the 1600s", "das 17. Jahrhundert", true},
		{"12 songs", "zwölf Lieder", true},
		{"2.5 miles", "2,5 Meilen", true},
		{"100 songs", "hundert Lieder", false},
		{"2,000,000", "2 Millionen", false},
		{"40 miles in 1940", "64 km im Jahr 1940", false},
		{"8 km", "5 Meilen", false},
	} {
		if got := numeral.Digits(c.source, c.translation); got != c.want {
			t.Errorf("%q for %q: %v", c.translation, c.source, got)
		}
	}
}
