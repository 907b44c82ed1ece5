package model

// An Instance is a data set with its options.
type Instance struct {
	// Label is unique in a study. Dataset is the bare name, without options,
	// and Spec is what loads the instance again, with paths starting from Dir.
	Label   string `json:"label"`
	Dataset string `json:"dataset"`
	Spec    string `json:"spec"`
	Dir     string `json:"dir,omitempty"`
	// Folder is the folder of results that the description was read from, if any.
	Folder string `json:"-"`
	// Hash identifies the values as the methods saw them, and ClassHash the
	// class of each row.
	Hash      string `json:"hash"`
	ClassHash string `json:"class_hash,omitempty"`

	N int `json:"n"`
	D int `json:"d"`
	K int `json:"k"`
	// Classes is the number of known classes, or 0.
	Classes int `json:"classes,omitempty"`
	// Scale names the rescaling that was asked for, or is empty.
	Scale  string `json:"scale,omitempty"`
	Credit string `json:"credit,omitempty"`
	// ClassNote is a caveat to print beside any measure of agreement.
	ClassNote string `json:"class_note,omitempty"`
	// Notes says how the data was read, such as which columns were set aside.
	Notes []string `json:"notes,omitempty"`

	// Known holds, by the spec of an objective, the reference that the instance
	// had before any trial. Ask [Group.Reference] for the one in force.
	Known map[string]Reference `json:"known,omitempty"`

	references map[string]*Reference // by the spec of an objective
}

// SameData reports whether two instances pose the same problem, whatever they
// are called.
func (in *Instance) SameData(other *Instance) bool {
	return in.Hash == other.Hash && in.ClassHash == other.ClassHash && in.K == other.K
}
