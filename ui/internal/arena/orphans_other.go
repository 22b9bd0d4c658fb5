//go:build unix && !linux

package arena

// Here a process that has left the bot's process group cannot be found.

func adoptOrphans() {}

func killOrphans() {}
