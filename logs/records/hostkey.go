package records

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
)

const hostKeyFile = "host-key.json"

type storedHostKey struct {
	header
	Seed []byte `json:"seed"`
}

func (k *storedHostKey) validate() error {
	if len(k.Seed) != ed25519.SeedSize {
		return errors.New("no key")
	}
	return nil
}

// HostKey returns the key by which a friend's ssh knows this player. The first call makes it.
func (s *Store) HostKey() (ed25519.PrivateKey, error) {
	if release, err := s.lock(); err == nil { // Without it, at worst two windows make one each.
		defer release()
	}
	var key storedHostKey
	found, err := s.load(s.path(hostKeyFile), &key)
	if !found && err == nil {
		key = storedHostKey{header{Version: formatVersion}, make([]byte, ed25519.SeedSize)}
		_, _ = rand.Read(key.Seed) // It never fails.
		err = publish(s.path(hostKeyFile), &key)
	}
	if err != nil {
		return nil, err
	}
	return ed25519.NewKeyFromSeed(key.Seed), nil
}
