package dev.ropewalk.code.repo;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.eclipse.jgit.errors.TooLargePackException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.PackParser;

/** A repository that takes no pack or file beyond the limits, since JGit has no setting for those of a fetch. */
final class Limited extends FileRepository {
    Limited(FileRepositoryBuilder options) throws IOException {
        super(options.setup());
    }

    @Override
    public ObjectInserter newObjectInserter() {
        ObjectInserter plain = super.newObjectInserter();
        return new ObjectInserter.Filter() {
            @Override
            protected ObjectInserter delegate() {
                return plain;
            }

            @Override
            public PackParser newPackParser(InputStream in) throws IOException {
                PackParser parser = plain.newPackParser(BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(CodeLimits.PACK_BYTES)
                        .setOnMaxCount((most, _) -> {
                            throw new TooLargePackException(most);
                        })
                        .get());
                parser.setMaxObjectSizeLimit(CodeLimits.FILE_BYTES);
                return parser;
            }
        };
    }
}
