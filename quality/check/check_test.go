package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/quality/check"
)

// checker takes a direction as "de" for English to German, or as "de>en".
func checker(direction string) *check.Checker {
	from, to, ok := strings.Cut(direction, ">")
	if !ok {
		from, to = "en", direction
	}
	return check.New(langs.MustParse(from), langs.MustParse(to))
}

func fails(faults []check.Fault, name string) bool {
	return slices.ContainsFunc(faults, func(f check.Fault) bool { return f.Name == name })
}

// Each case has a damaged translation that must fail its check, and a right one that must pass all.
func TestEachKindOfFault(t *testing.T) {
	for _, c := range []struct {
		name, direction, source, wrong, right string
		kept                                  []string
	}{
		{check.Empty, "de", "Known for", " ", "Bekannt für", nil},
		{check.Empty, "zh", "Actress", "“”", "女演员", nil},

		{check.Untranslated, "de", "Ada Quill died before World War I.", "Ada Quill died before World War I.", "Ada Quill starb vor dem Ersten Weltkrieg.", nil},
		{check.Untranslated, "de", "Actress", "Actress", "Schauspielerin", nil},
		{check.Untranslated, "de", "1904 (aged 81)", "1904 (aged 81)", "1904 (im Alter von 81 Jahren)", nil},
		{check.Untranslated, "fr", "horse harness equipment", "horse harness equipment", "harnachement pour chevaux", nil},
		{check.Untranslated, "ru", "comedian", "comedian", "комик", nil},
		{check.Untranslated, "ru", "The artist was also a creator of the book.", "Художник was also a creator of the book.", "Художник был также создателем книги.", nil},
		{check.Untranslated, "de>en", "Die Brücke wurde 1931 eröffnet.", "Die Brücke wurde 1931 eröffnet.", "The bridge opened in 1931.", nil},
		{check.Untranslated, "it>sw", "Il ponte è stato aperto molti anni fa.", "Il ponte è stato aperto molti anni fa.", "Daraja lilifunguliwa miaka mingi iliyopita.", nil},

		{check.WrongScript, "hi", "Ada Quill (age 50)", "Ada Quill (عمر 50)", "Ada Quill (आयु 50)", nil},
		{check.WrongScript, "ru", "The bridge is closed.", "Most je zatvoren.", "Мост закрыт.", nil},
		{check.WrongScript, "ru", "Oscar Quill", "Оscar Quill", "Оскар Квилл", nil},
		{check.WrongScript, "zh", "France had two kings.", "法國有兩個國王。", "法国有两个国王。", nil},
		{check.WrongScript, "zh-Hant", "France had two kings.", "法国有两个国王。", "法國有兩個國王。", nil},
		{check.WrongScript, "zh", "The bridge is closed.", "橋は閉鎖されています。", "这座桥已关闭。", nil},

		{check.WrongLanguage, "af", "The members of the band have written many songs together.", "De leden van de band hebben samen veel liedjes geschreven.", "Die lede van die groep het baie liedjies saam geskryf.", nil},
		{check.WrongLanguage, "es", "The members of the band have written many songs together.", "Os membros da banda escreveram muitas canções juntos.", "Los miembros de la banda han escrito muchas canciones juntos.", nil},
		{check.WrongLanguage, "ru", "The members of the band have written many songs together.", "Членовете на групата са написали много песни заедно.", "Участники группы вместе написали много песен.", nil},
		{check.WrongScript, "ru", "The members of the band have written many songs together.", "Учасники гурту разом написали багато пісень.", "Участники группы вместе написали много песен.", nil},
		{check.WrongLanguage, "it", "The members of the band have written many songs together.", "Les membres du groupe ont écrit beaucoup de chansons ensemble.", "I membri del gruppo hanno scritto molte canzoni insieme.", nil},

		{check.Loop, "de", "Spouse", "Ehepartner Ehepartner", "Ehepartner", nil},
		{check.Loop, "fr", "Genre", "Genre, genre", "Genre", nil},
		{check.Loop, "zh", "Spouse", "配偶配偶", "配偶", nil},
		{check.Loop, "zh", "singer, songwriter", "歌手、歌手", "歌手、词曲作者", nil},
		{check.Loop, "de", "pop, pop rock, synth-pop", "Pop, Pop-Rock, Synth-Pop" + strings.Repeat(", Dance-Pop", 6), "Pop, Pop-Rock, Synth-Pop", nil},
		{check.Loop, "de", "/ˈsɪəriəm/", "/s" + strings.Repeat("-", 200), "/ˈsɪəriəm/", nil},
		{check.Loop, "de", "Ada Quill is a news reporter.", "Ada Quill ist eine Reporterin Reporterin.", "Ada Quill ist eine Reporterin.", nil},

		{check.LostText, "de", "The bridge opened in spring. It closed in autumn.", "Die Brücke wurde im Frühling eröffnet.", "Die Brücke öffnete im Frühling und schloss im Herbst.", nil},
		{check.LostText, "de", "The club has a membership over 100,000.", "Der Verein hat eine Mitgliedschaft von über", "Der Verein hat über 100.000 Mitglieder.", nil},
		{check.LostText, "de", "Ada Quill had a singing career before a modeling one.", "Ada Quill hatte eine Gesangskarriere, bevor sie eine", "Ada Quill war Sängerin, bevor sie Model wurde.", nil},
		{check.LostText, "de", "scientists, engineers, teachers, and students", "Wissenschaftler, Ingenieure und Studenten", "Wissenschaftler, Ingenieure, Lehrer und Studenten", nil},
		{check.LostText, "zh", "Seoul, South Korea", "韩国", "韩国首尔", nil},
		{check.LostText, "fr", "The museum, which stands on the river, was rebuilt after the great fire.", "Le musée a été reconstruit.", "Le musée, situé au bord du fleuve, a été reconstruit après le grand incendie.", nil},
		{check.LostText, "de", strings.Repeat("Ada Quill, Bo Rill, ", 150) + "Cy Dill", "Ada Quill, Bo Rill", strings.Repeat("Ada Quill, Bo Rill, ", 150) + "Cy Dill", nil},

		{check.InventedText, "de", "www.example.org/ebro", "Der Ebro ist ein Fluss im Nordosten Spaniens und mündet ins Mittelmeer.", "www.example.org/ebro", nil},
		{check.InventedText, "de", "214", "214 Einwohner leben heute in der Gemeinde", "214", nil},
		{check.InventedText, "ru", "U.S.", "Эта статья рассказывает о стране в Северной Америке и о её истории.", "Соединённые Штаты Америки", nil},

		{check.Number, "de", "The park covers 1,148 acres.", "Der Park umfasst 4.148 Acres.", "Der Park umfasst 1.148 Acres.", nil},

		{check.Brackets, "de", "995 m (3,264 ft)", "995 m", "995 m (3.264 ft)", nil},
		{check.Brackets, "zh", "Ada Quill (sister)", "Ada Quill（姐妹", "Ada Quill（姐妹)", nil},

		{check.Negation, "de", "The film did not make a profit.", "Der Film machte Gewinn.", "Der Film machte keinen Gewinn.", nil},
		{check.Negation, "fr", "The film made a profit.", "Le film n'a pas fait de bénéfices.", "Le film a fait des bénéfices.", nil},
		{check.Negation, "zh", "The band isn't from Wales.", "这支乐队来自威尔士。", "这支乐队不是来自威尔士。", nil},
		{check.Negation, "ko", "Ada Quill has never married.", "Ada Quill은 결혼한 적이 있다.", "Ada Quill은 결혼한 적이 없다.", nil},
		{check.Negation, "ru>en", "Фильм не принёс прибыли.", "The film made a profit.", "The film made no profit.", nil},

		{check.Gender, "ar", "Crystal Harris is an American female entertainer.", "كريستال هاريس هو فنان أمريكي.", "كريستال هاريس هي فنانة أمريكية.", nil},
		{check.Gender, "de", "She was born in Lyon.", "Er wurde in Lyon geboren.", "Sie wurde in Lyon geboren.", nil},
		{check.Gender, "ru", "He was born in Lyon.", "Она родилась в Лионе.", "Он родился в Лионе.", nil},
		{check.Gender, "es", "Actress, model", "Actor, modelo", "Actriz, modelo", nil},
		{check.Gender, "zh", "She plays the guitar.", "他弹吉他。", "她弹吉他。", nil},

		{check.Marks, "de", "United States", "„Vereinigte Staaten", "Vereinigte Staaten", nil},
		{check.Marks, "ru", "John Lithgow was born in the fall.", "«Джон Литгоу» родился осенью.", "Джон Литгоу родился осенью.", nil},
		{check.Marks, "fr", "The first album of Keane sold well.", "Le premier album de « Keane » s'est bien vendu.", "Le premier album de Keane s'est bien vendu.", []string{"Keane"}},
		{check.Marks, "de", "Oil on canvas", "<unk>l auf Leinwand", "Öl auf Leinwand", nil},
		{check.Marks, "de", "Oil on canvas", "⁇ l auf Leinwand", "Öl auf Leinwand", nil},
		{check.Marks, "de", "Nora Quill", "Produzent | Nora Quill", "Nora Quill", nil},
		{check.Marks, "de", "Album | Producer | Nora Quill", "Album Produzent Nora Quill", "Album | Produzent | Nora Quill", nil},
		{check.Marks, "fr", "The author's only novel", "Le seul roman de l&#39;auteur", "Le seul roman de l'auteur", nil},
		{check.Marks, "de", "R&B; soul", "R&amp;B; Soul", "R&B; Soul", nil},

		{check.LostName, "de", "Island, Virgin", "Insel, Virgin", "Island, Virgin", []string{"Island", "Virgin"}},
		{check.LostName, "de", "Mount Balbi", "Balbi", "Mount Balbi", []string{"Mount Balbi"}},
		{check.LostName, "de", "the Palace Music stud", "das Palastmusik-Gestüt", "das Palace-Music-Gestüt", []string{"Palace Music"}},
		{check.LostName, "ro", "the house of Maria", "casa Ioanei", "casa Mariei", []string{"Maria"}},
		{check.LostName, "de", "Member of {{party}}", "Mitglied von {{Party}}", "Mitglied von {{party}}", []string{"{{party}}"}},
		{check.LostName, "ru", "Misha 🐻 of the games", "Миша этих игр", "Миша 🐻 этих игр", []string{"Misha", "🐻"}},

		{check.Unrelated, "de", "Officials in Palu said that rescuers from Jakarta had reached the coast near Donggala.", "Die deutsche Zeitung hat heute einen langen Bericht über die Lage der Wirtschaft gebracht.", "Beamte in Palu sagten, Retter aus Jakarta hätten die Küste bei Donggala erreicht.", nil},
	} {
		checker := checker(c.direction)
		if faults := checker.Faults(check.Sample{Source: c.source, Translation: c.wrong, Kept: c.kept}); !fails(faults, c.name) {
			t.Errorf("%s: %.60q as %.60q: got %v, want %s", c.direction, c.source, c.wrong, faults, c.name)
		}
		if faults := checker.Faults(check.Sample{Source: c.source, Translation: c.right, Kept: c.kept}); faults != nil {
			t.Errorf("%s: %.60q as %.60q: got %v, want none", c.direction, c.source, c.right, faults)
		}
	}
}

func TestCellsThatRightlyStayTheSame(t *testing.T) {
	anywhere := []string{
		"", "1990", "★★★★☆", "Richard Linklater", "The Lord of the Rings", "Ludwig van Beethoven", "No Doubt",
		"New York, New York", "Duran Duran", "www.example.org/ebro", "ada@example.org", "UTC-5 (PET)", "12 km",
		"Κυπριακή Δημοκρατία", "rock and roll", "hip hop", "978-0-14-303943-3", "Water", ":-)",
	}
	inLatin := []string{
		"pop, pop rock, synth-pop, dance-pop, electropop", "saxophone", "Felis catus", "Et in Arcadia ego",
		"Sol iustitiae et occidentem illustra", "Panthera leo persica",
	}
	for _, to := range []string{"de", "fr", "es", "af", "ro", "it", "ru", "zh", "ko", "hi", "ar", "th"} {
		cells := anywhere
		if langs.MustParse(to).Script() == "Latn" {
			cells = slices.Concat(anywhere, inLatin)
		}
		checker := checker(to)
		for _, cell := range cells {
			if faults := checker.Faults(check.Sample{Source: cell, Translation: cell}); faults != nil {
				t.Errorf("%s: %q: %v", to, cell, faults)
			}
		}
		title := "She was never here"
		if faults := checker.Faults(check.Sample{Source: title, Translation: title, Kept: []string{title}}); faults != nil {
			t.Errorf("%s: a kept title: %v", to, faults)
		}
	}
}

func TestWordingThatOnlyLooksWrong(t *testing.T) {
	for _, c := range [][3]string{
		{"de", "It is a not-for-profit society.", "Es ist ein gemeinnütziger Verein."},
		{"de", "The song reached No. 1 in Wales.", "Das Lied erreichte Platz 1 in Wales."},
		{"de", "The painter is not known.", "Der Maler ist unbekannt."},
		{"fr", "The film failed to make a profit.", "Le film n'a pas fait de bénéfices."},
		{"fr", "We met in Lyon.", "Nous nous sommes rencontrés à Lyon."},
		{"de", "the woman who wrote the book", "die Frau, die die Geschichte schrieb"},
		{"de", "She owns the dog, and it is old.", "Ihr gehört der Hund, und er ist alt."},
		{"hi", "They live in different cities.", "वे अलग-अलग शहरों में रहते हैं।"},
		{"af", "Most of the area is water.", "Die meeste van die gebied is water."},
		{"ru", "Before then, Rangers host Rapid in the league.", "До этого «Рейнджерс» примут «Рапид» в лиге."},
		{"zh", "Los Angeles, California, U.S.", "美国加利福尼亚州洛杉矶"},
		{"de", "Hard rock, rock and roll, blues, soul", "Hard Rock, Rock 'n' Roll, Blues, Soul"},
		{"ja", "The band played in a large stadium.", "バンドは大きなスタジアムで演奏した。"},
		{"en-GB", "The film was released in May.", "The film was released in May."},
	} {
		if faults := checker(c[0]).Faults(check.Sample{Source: c[1], Translation: c[2]}); faults != nil {
			t.Errorf("%s: %q as %q: %v", c[0], c[1], c[2], faults)
		}
	}
}

func TestAnyTextGetsTheSameAnswerFromEveryGoroutine(t *testing.T) {
	parts := []string{
		"the", "was", "not", "She", "er", "nicht", "Quill", "год", "不", "他", "없", "है", "لا", "12", "1,000", "wetenschappers",
		" ", " ", " ", ", ", ". ", "'", "’", "\"", "(", ")", "|", "&", ";", "-", "\n", "\xff", "\u0301", "İ", "🐻", "a.bc",
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) string {
		var b strings.Builder
		for range random.IntN(most) {
			b.WriteString(parts[random.IntN(len(parts))])
		}
		return b.String()
	}
	var all sync.WaitGroup
	for _, direction := range []string{"de", "af", "zh", "ko", "ar", "ru>en", "zh>hi", "yo>chr"} {
		checker := checker(direction)
		for range 300 {
			sample := check.Sample{Source: text(20), Translation: text(20), Kept: []string{text(3)}}
			all.Go(func() {
				if a, b := checker.Faults(sample), checker.Faults(sample); !slices.Equal(a, b) {
					t.Errorf("%s: %q: %v, then %v", direction, sample, a, b)
				}
			})
		}
	}
	all.Wait()
}

func TestManyKeptTextsAreCheckedAsAFewAre(t *testing.T) {
	checker := checker("de")
	for _, count := range []int{3, 300} {
		var names []string
		for i := range count {
			names = append(names, fmt.Sprintf("Never %c%cb", 'A'+i%26, 'a'+i/26))
		}
		source := strings.Join(names, ", ")
		if faults := checker.Faults(check.Sample{Source: source, Translation: strings.Replace(source, "Never B", "Never-B", 1), Kept: names}); faults != nil {
			t.Errorf("%d names: %v", count, faults)
		}
		if faults := checker.Faults(check.Sample{Source: source, Translation: strings.Replace(source, "Never B", "Immer B", 1), Kept: names}); !fails(faults, check.LostName) {
			t.Errorf("%d names, of which one is lost: %v", count, faults)
		}
	}
}

func Example() {
	checker := check.New(langs.English, langs.MustParse("de"))
	for _, fault := range checker.Faults(check.Sample{
		Source:      "She never signed with Island (a label).",
		Translation: "Er unterschrieb bei Insel (einem Label.",
		Kept:        []string{"Island"},
	}) {
		fmt.Println(fault.Name+":", fault.Reason)
	}
	// Output:
	// brackets: a bracket has no mate
	// negation: the negation "never" is lost
	// gender: "she" has become "er"
	// lost-name: "Island" is lost
}
