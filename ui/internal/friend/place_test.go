package friend

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
)

func TestTheLikeliestAddressIsShownFirst(t *testing.T) {
	at := func(name, address string) link { return link{name, netip.MustParseAddr(address)} }
	laptop := []link{
		at("lo", "127.0.0.1"), at("lo", "::1"), at("docker0", "172.17.0.1"), at("wlan0", "fe80::1"), at("wlan0", "2001:db8::5"),
		at("eth0", "169.254.3.4"), at("tailscale0", "100.64.0.9"), at("wlan0", "192.168.1.5"),
	}
	for _, test := range []struct {
		listening string
		links     []link
		want      string
	}{
		{"::", laptop, "[192.168.1.5 100.64.0.9 2001:db8::5 172.17.0.1 127.0.0.1]"},
		{"0.0.0.0", nil, "[127.0.0.1]"},
		{"100.64.0.9", laptop, "[100.64.0.9]"},
	} {
		if got := fmt.Sprint(addressesToShow(netip.MustParseAddr(test.listening), test.links)); got != test.want {
			t.Errorf("listening at %s shows %s, want %s", test.listening, got, test.want)
		}
	}
}

func TestAPlaceIsAnAddressAndAPortAndNeverAName(t *testing.T) {
	for text, want := range map[string]string{
		"127.0.0.1:0": "127.0.0.1:0", "localhost:2244": "127.0.0.1:2244", ":22": "0.0.0.0:22", "[::1]:7": "[::1]:7",
		"": "", "2244": "", "127.0.0.1": "", "example.org:22": "", "127.0.0.1:65536": "", "127.0.0.1:ssh": "",
	} {
		place, err := ParsePlace(text)
		if refused := err != nil; refused != (want == "") || !refused && place != (Place{address: netip.MustParseAddrPort(want)}) {
			t.Errorf("%q gives %v, %v; want %q", text, place, err, want)
		}
	}
}

func TestOnlyAPortThatNobodyChoseGivesWay(t *testing.T) {
	busy, err := Place{}.listen(true)
	if err != nil {
		t.Fatal(err)
	}
	address := busy.Addr().(*net.TCPAddr).AddrPort()
	if _, err := (Place{address: address}).listen(true); err == nil || address.Addr() != loopback {
		t.Errorf("%v was listened at twice", address)
	}
	getsThePort := func(keyLasts bool) bool {
		listener, err := Place{address, true}.listen(keyLasts)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		return listener.Addr().String() == address.String()
	}
	if getsThePort(true) {
		t.Error("a busy port was taken")
	}
	_ = busy.Close()
	if !getsThePort(true) || getsThePort(false) {
		t.Error("the usual port must go to a key that lasts, and to no other")
	}
}
