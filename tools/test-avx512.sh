#!/bin/bash
# Checks that the AVX-512 kernels give the same bits as plain Go, on a CPU
# emulated by Bochs, since QEMU has no AVX-512.
#
# Usage: tools/test-avx512.sh [PATTERN]
# PATTERN names more tests of internal/geometry to run there; "." is all of them.
#
# Needs Debian's bochs, bochs-term, bochsbios, vgabios, isolinux, syslinux-common,
# genisoimage, cpio and busybox-static. The guest's Linux is fetched with
# apt-get download, unless VMLINUZ names an image. The guest has no network.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/root" "$work/disc"

CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go test -C "$(dirname "$0")/.." -c -o "$work/root/tests" ./internal/geometry

if [[ -n ${VMLINUZ:-} ]]; then
	cp "$VMLINUZ" "$work/disc/vmlinuz"
	cd "$work"
else
	cd "$work"
	apt-get -qq download "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends:/ {print $2; exit}')"
	dpkg-deb --fsys-tarfile linux-image-*.deb | tar -xO --wildcards './boot/vmlinuz-*' >disc/vmlinuz
fi

cp "$(command -v busybox)" root/
echo "TestEveryPathGivesTheSameBits${1:+|$1}" >root/pattern
cat >root/init <<'END'
#!/busybox sh
/tests -test.v -test.run "$(/busybox cat /pattern)"
echo "tests exited with $?"
/busybox sleep 1 # lets the serial port drain
/busybox poweroff -f
END
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) >disc/initrd

# Linux turns AVX off if it distrusts the sizes that Bochs gives for compacted
# XSAVE areas, so those are hidden. A kernel panic ends the emulator.
cat >disc/isolinux.cfg <<'END'
default vmlinuz initrd=initrd console=ttyS0,115200 quiet mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec panic=-1 reboot=triple
END
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc/
genisoimage -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc

cat >bochsrc <<'END'
cpu: model=corei7_skylake_x, ips=100000000, reset_on_triple_fault=0
megs: 512
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial.log
display_library: term
sound: driver=dummy
panic: action=fatal
END
# Debian's Bochs starts in its debugger, and exits with 1 even on a clean power-off.
touch serial.log
echo continue | TERM=vt100 timeout --foreground -s KILL 900 bochs -f bochsrc >bochs.log 2>&1 || true

fail() {
	echo "$0: $1" >&2
	exit 1
}
tr -d '\r' <serial.log | tee tests.log
grep -q '^tests exited with' tests.log || fail "the tests did not finish; Bochs said:"$'\n'"$(tail -n 40 bochs.log)"
grep -qx 'tests exited with 0' tests.log || fail "the tests failed"
grep -q 'fastest path here: avx512$' tests.log || fail "the tests did not use AVX-512"
echo "ok: the AVX-512 kernels pass"
