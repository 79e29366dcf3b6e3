package tokenizer

import "testing"

// FuzzFiles puts any bytes in place of one file of one tiny tokenizer, and tokenizes any text with it.
func FuzzFiles(f *testing.F) {
	files := tinyFiles(f)
	for i, file := range files {
		f.Add(uint8(i), read(f, file.dir, file.name), "The old\tbridge, 12 km² é桥 </s>")
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte, text string) {
		files[int(which)%len(files)].wantOpenedOrNamed(t, data, text)
	})
}
