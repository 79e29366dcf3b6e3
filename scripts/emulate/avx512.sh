#!/bin/bash
# Runs the tests of Go packages on an emulated Ice Lake processor, which has AVX-512 VNNI.
# QEMU cannot emulate that, so this boots Linux in Bochs, with no network.
#
# Usage, from the repository's root: [RUN=pattern] scripts/emulate/avx512.sh PACKAGE...
# Needs Debian's bochs bochs-term bochsbios vgabios busybox-static cpio genisoimage isolinux
# syslinux-common. It downloads Debian's kernel, and does not install it.
set -euo pipefail
: "${1:?name a package, such as ./internal/engine/kernel}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{disc,root/{bin,dev,tmp,src/testdata}}

cp /bin/busybox "$work/root/bin"
cp -r testdata/checkpoints "$work/root/src/testdata"
for package; do
	CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go test -c -ldflags=-s -o "$work/root/src/$package/test" "$package"
done
cat >"$work/root/init" <<INIT
#!/bin/busybox sh
busybox mount -t devtmpfs dev /dev
export HOME=/tmp
# Go's collector loses objects in Bochs when it scans with AVX-512. That scan needs VL, and
# our kernels do not.
export GODEBUG=cpu.avx512vl=off
(
	set -e
	busybox mkdir /proc
	busybox mount -t proc proc /proc
	busybox grep -m1 -o avx512_vnni /proc/cpuinfo
	for package in $*; do
		cd /src/\$package
		./test -test.v -test.run '${RUN:-}'
	done
	echo ALL PASSED
) >/dev/ttyS0 2>&1
busybox sleep 1 # Lets the serial port drain.
busybox poweroff -f
INIT
chmod +x "$work/root/init"

cd "$work"
(cd root && find . | cpio --quiet -o -H newc) >disc/initrd
apt-get download -qq "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ {print $2}')"
dpkg-deb --fsys-tarfile linux-image-*.deb | tar -xO --wildcards './boot/vmlinuz-*' >disc/linux
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc
echo 'default linux initrd=initrd console=ttyS0,115200 quiet mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec,pku,fsrm' >disc/isolinux.cfg
genisoimage -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc

cat >bochsrc <<CONFIG
cpu: model=corei7_icelake_u, ips=200000000, reset_on_triple_fault=0
megs: 512
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
error: action=ignore
panic: action=fatal
CONFIG
# Debian's Bochs starts in its debugger, and its status is 1 even after a clean power-off.
echo continue | TERM=vt100 timeout 30m bochs -q -f bochsrc >log 2>&1 || true
cat serial || cat log
grep -q '^ALL PASSED' serial
