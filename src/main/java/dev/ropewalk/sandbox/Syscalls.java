package dev.ropewalk.sandbox;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * A seccomp filter against memory that belongs to no process, and so escapes every limit on processes: memory files,
 * System V's objects, rings and anonymous shared mappings. They answer ENOSYS, upon which programs use {@code /tmp}.
 *
 * @param architecture the kernel's AUDIT_ARCH
 * @param refused the numbers of memfd_create, memfd_secret, shmget, semget, msgget and io_uring_setup
 */
record Syscalls(int architecture, int mmap, List<Integer> refused) {
    private static final Syscalls X86_64 = new Syscalls(0xC000003E, 9, List.of(319, 447, 29, 64, 68, 425));
    private static final Syscalls ARM_64 = new Syscalls(0xC00000B7, 222, List.of(279, 447, 194, 190, 186, 425));

    // Classic BPF's operations, and the fields of seccomp_data that it loads.
    private static final int LOAD = 0x20;
    private static final int AND = 0x54;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_AT_LEAST = 0x35;
    private static final int RETURN = 0x06;
    private static final int NUMBER = 0;
    private static final int ARCHITECTURE = 4;
    private static final int FOURTH_ARGUMENT = 40;

    private static final int ALLOW = 0x7FFF0000;
    private static final int ENOSYS = 0x00050000 | 38;
    private static final int SHARED_AND_ANONYMOUS = 0x21;
    /** From here on are the numbers of x32, a second set of the same calls. */
    private static final int X32 = 0x40000000;

    /** On any other kind of processor it refuses every call, so nothing runs. */
    static byte[] filter() {
        return (System.getProperty("os.arch").equals("aarch64") ? ARM_64 : X86_64).compile();
    }

    private byte[] compile() {
        ByteBuffer program = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);
        put(program, LOAD, 0, 0, ARCHITECTURE);
        put(program, IF_EQUAL, 1, 0, architecture);
        put(program, RETURN, 0, 0, ENOSYS);
        put(program, LOAD, 0, 0, NUMBER);
        refuseIf(program, IF_AT_LEAST, X32);
        refused.forEach(number -> refuseIf(program, IF_EQUAL, number));
        put(program, IF_EQUAL, 1, 0, mmap);
        put(program, RETURN, 0, 0, ALLOW);
        put(program, LOAD, 0, 0, FOURTH_ARGUMENT);
        put(program, AND, 0, 0, SHARED_AND_ANONYMOUS);
        refuseIf(program, IF_EQUAL, SHARED_AND_ANONYMOUS);
        put(program, RETURN, 0, 0, ALLOW);
        return Arrays.copyOf(program.array(), program.position());
    }

    private static void refuseIf(ByteBuffer program, int test, int value) {
        put(program, test, 0, 1, value);
        put(program, RETURN, 0, 0, ENOSYS);
    }

    private static void put(ByteBuffer program, int operation, int skipIfTrue, int skipIfFalse, int value) {
        program.putShort((short) operation)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(value);
    }
}
