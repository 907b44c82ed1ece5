package roles

import "testing"

func TestMarksLeaveTheDirectionOpen(t *testing.T) {
	for name, want := range map[string]bool{
		"-loss": false, "−RMSE": false, "evaluations/s": false, "passes (/s)": false,
		"log-loss": true, "val/accuracy": true, "train/sse": true, "time (s)": true,
	} {
		if _, settled := DirectionOf(name); settled != want {
			t.Errorf("%s: settled is %v", name, settled)
		}
	}
}
