package store

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
)

// Every stored JSON object is sealed: its last key is a checksum of the rest.
const (
	sealPrefix = `,"crc":"`
	sealSuffix = `"}`
	sealSize   = len(sealPrefix) + 2*crc32.Size + len(sealSuffix)
)

var errChecksum = errors.New("its checksum does not match")

// seal ends a JSON object, which lacks its closing brace, with its checksum.
func seal(object []byte) []byte {
	var sum [crc32.Size]byte
	binary.BigEndian.PutUint32(sum[:], crc32.ChecksumIEEE(object))
	object = append(object, sealPrefix...)
	object = hex.AppendEncode(object, sum[:])
	return append(object, sealSuffix...)
}

// sealed reports whether a JSON object ends with its own checksum.
func sealed(object []byte) bool {
	n := len(object) - sealSize
	if n < 0 || !bytes.HasPrefix(object[n:], []byte(sealPrefix)) || !bytes.HasSuffix(object, []byte(sealSuffix)) {
		return false
	}
	var sum [crc32.Size]byte
	_, err := hex.Decode(sum[:], object[n+len(sealPrefix):len(object)-len(sealSuffix)])
	return err == nil && binary.BigEndian.Uint32(sum[:]) == crc32.ChecksumIEEE(object[:n])
}

// marshalSealed encodes a struct as a JSON object with a checksum.
func marshalSealed(v any) ([]byte, error) {
	object, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return seal(object[:len(object)-1]), nil
}
