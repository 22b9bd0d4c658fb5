package friend

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// usualPort stays the same from game to game, as ssh knows a host's key by address and port.
const usualPort = 2244

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// Place is where an invitation listens. The zero Place is any free port of loopback.
type Place struct {
	address netip.AddrPort
	// orAnyPort says that nobody chose the port, so that another will do.
	orAnyPort bool
}

// Anywhere returns every address of this machine, at the usual port if that is free.
func Anywhere() Place { return Place{netip.AddrPortFrom(netip.IPv4Unspecified(), usualPort), true} }

// ParsePlace reads ADDRESS:PORT. It takes no name but localhost, as looking one up would
// send a question.
func ParsePlace(text string) (Place, error) {
	host, port, _ := net.SplitHostPort(text)
	switch host {
	case "":
		host = netip.IPv4Unspecified().String()
	case "localhost":
		host = loopback.String()
	}
	address, err := netip.ParseAddrPort(net.JoinHostPort(host, port))
	if err != nil {
		return Place{}, errors.New("must be an IP address of this machine and a port, as 192.168.1.5:2244 or :2244; port 0 is any free one")
	}
	return Place{address: address}, nil
}

// listen leaves the usual port to a key that lasts: ssh raises an alarm at a new key there.
func (p Place) listen(keyLasts bool) (net.Listener, error) {
	at := func(port uint16) (net.Listener, error) {
		return net.Listen("tcp", netip.AddrPortFrom(cmp.Or(p.address.Addr(), loopback), port).String())
	}
	if !p.orAnyPort {
		return at(p.address.Port())
	}
	if keyLasts {
		if listener, err := at(p.address.Port()); err == nil {
			return listener, nil
		}
	}
	return at(0)
}

// link is one address of one of the machine's interfaces.
type link struct {
	name    string
	address netip.Addr
}

// links returns the addresses of the interfaces that are up. It sends nothing.
func links() (found []link) {
	interfaces, _ := net.Interfaces() // Without them, there is still loopback to show.
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && each.Flags&net.FlagRunning != 0 {
				found = append(found, link{each.Name, prefix.Addr()})
			}
		}
	}
	return found
}

// bridge matches the interfaces that lead only to containers and virtual machines.
var bridge = regexp.MustCompile(`^(docker|br-|bridge|veth|vEthernet|virbr|vmnet|vboxnet|lx[cd]br|podman|cni)`)

// rank is lowest for the address that a friend is likeliest to reach.
func (l link) rank() int {
	switch {
	case bridge.MatchString(l.name):
		return 3
	case l.address.Is6():
		return 2
	case !l.address.IsPrivate(): // a VPN's, or a public one
		return 1
	default:
		return 0
	}
}

// addressesToShow returns where a listener can be reached, the likeliest address first.
func addressesToShow(listening netip.Addr, all []link) (addresses []netip.Addr) {
	if !listening.IsUnspecified() {
		return []netip.Addr{listening}
	}
	slices.SortStableFunc(all, func(a, b link) int { return a.rank() - b.rank() })
	for _, each := range all {
		if each.address.IsGlobalUnicast() {
			addresses = append(addresses, each.address)
		}
	}
	return append(addresses, loopback)
}
