package datasets

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A digest is the first 128 bits of the SHA-256 of a width and some values.
type digest struct {
	hash   hash.Hash
	buffer [8 * digestBatch]byte
}

const digestBatch = 1024

func newDigest(width int) *digest {
	d := &digest{hash: sha256.New()}
	d.hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(width)))
	return d
}

func (d *digest) addValues(values []float64) {
	for batch := range slices.Chunk(values, digestBatch) {
		for i, v := range batch {
			binary.LittleEndian.PutUint64(d.buffer[8*i:8*i+8], math.Float64bits(v+0)) // -0 is 0
		}
		d.hash.Write(d.buffer[:8*len(batch)])
	}
}

func (d *digest) addClasses(classes []int) {
	for batch := range slices.Chunk(classes, digestBatch) {
		for i, class := range batch {
			binary.LittleEndian.PutUint64(d.buffer[8*i:8*i+8], uint64(class))
		}
		d.hash.Write(d.buffer[:8*len(batch)])
	}
}

func (d *digest) String() string { return hex.EncodeToString(d.hash.Sum(nil)[:16]) }

// setHashes fills in those that reading has not.
func (in *Instance) setHashes() {
	if in.Hash == "" {
		raw := in.Data.RawMatrix()
		d := newDigest(raw.Cols)
		d.addValues(raw.Data)
		in.Hash = d.String()
	}
	if in.Classes != nil {
		d := newDigest(1)
		d.addClasses(in.Classes)
		in.ClassHash = d.String()
	}
}

// An earlyHash hashes an array on another processor while it is being read,
// since that takes longer than the reading. It serves if all of the array is used.
type earlyHash struct {
	parts  chan []float64
	done   chan struct{}
	digest *digest
	first  *float64
	width  int
	values int
}

func (e *earlyHash) add(part []float64, width int) {
	const backlog = 1 << 13 // parts, so that reading never waits
	if e.parts == nil {
		e.parts, e.done = make(chan []float64, backlog), make(chan struct{})
		e.digest, e.first, e.width = newDigest(width), &part[0], width
		go func() {
			defer close(e.done)
			for part := range e.parts {
				e.digest.addValues(part)
			}
		}()
	}
	e.values += len(part)
	e.parts <- part
}

// finish waits for the hash. Until then, nothing may change the array.
func (e *earlyHash) finish() {
	if e.parts != nil {
		close(e.parts)
		<-e.done
	}
}

// of returns the hash if it is that of the matrix, or else "".
func (e *earlyHash) of(m *mat.Dense) string {
	raw := m.RawMatrix()
	if &raw.Data[0] != e.first || raw.Cols != e.width || len(raw.Data) != e.values {
		return ""
	}
	return e.digest.String()
}
