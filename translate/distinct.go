package translate

import "fmt"

// placesOfEach gives the places of each distinct request, in the order in which they first come.
func placesOfEach(requests []Request) [][]int {
	var places [][]int
	seen := make(map[requestKey]int, len(requests))
	for i, request := range requests {
		key := request.key()
		n, ok := seen[key]
		if !ok {
			n, seen[key], places = len(places), len(places), append(places, nil)
		}
		places[n] = append(places[n], i)
	}
	return places
}

// A requestKey is a Request in a form that can be compared.
type requestKey struct {
	text, prefix, lists string
	search              Search
	context             Context
}

func (r Request) key() requestKey {
	key := requestKey{text: r.Text, prefix: r.Prefix, search: r.Search, context: r.Context}
	if len(r.Terms)+len(r.Hints) > 0 {
		key.lists = fmt.Sprintf("%q%q", r.Terms, r.Hints)
	}
	return key
}
