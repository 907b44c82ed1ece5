package datasets

import (
	"strings"
	"testing"
)

func TestWrittenSetsReadBack(t *testing.T) {
	for _, spec := range []string{"iris", "cancer", "wine:scale=zscore", "blobs", "iris:class=none"} {
		want := mustLoad(t, spec)
		var text, array strings.Builder
		if err := want.WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
		if err := want.WriteNPY(&array); err != nil {
			t.Fatal(err)
		}
		options := ""
		if want.Classes == nil {
			options = ":class=none"
		}
		got, err := fromText(t.Context(), text.String(), options)
		if err != nil || got.Hash != want.Hash || got.ClassHash != want.ClassHash {
			t.Errorf("%s changed as CSV (%v)", spec, err)
		}
		got, err = fromText(t.Context(), array.String(), ":class=none")
		if err != nil || got.Hash != want.Hash {
			t.Errorf("%s changed as an array (%v)", spec, err)
		}
	}
}
