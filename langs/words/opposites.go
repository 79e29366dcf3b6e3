package words

// Opposites are pairs of meanings, as the lists of Lists.Meaning are named. They must not be changed.
var Opposites = [][2]string{
	{"more", "less"}, {"most", "least"}, {"before", "after"}, {"early", "late"}, {"large", "small"},
	{"long", "short"}, {"high", "low"}, {"old", "young"}, {"first", "last"}, {"win", "lose"},
	{"born", "died"}, {"married", "divorced"}, {"profit", "loss"}, {"success", "failure"},
	{"north", "south"}, {"east", "west"}, {"summer", "winter"}, {"son", "daughter"},
}

func meanings(entries map[string][]string) map[string]*List {
	lists := map[string]*List{}
	for _, pair := range Opposites {
		for _, meaning := range pair {
			lists[meaning] = new(newList(entries["means-"+meaning]))
		}
	}
	return lists
}
