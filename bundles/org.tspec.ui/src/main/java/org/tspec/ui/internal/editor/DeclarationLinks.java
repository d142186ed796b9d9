package org.tspec.ui.internal.editor;

import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.eclipse.jface.text.hyperlink.IHyperlinkDetector;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.HoverText;
import org.tspec.ide.LanguageServices;
import org.tspec.ide.SourceLocation;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ui.internal.WorkbenchSpecs;
import org.tspec.ui.internal.WorkspacePaths;

/** Ctrl-click goes to a declaration, or opens a file that a path names. */
record DeclarationLinks(EditedSpec editor) implements IHyperlinkDetector {
    @Override
    public IHyperlink @Nullable [] detectHyperlinks(ITextViewer viewer, IRegion region, boolean several) {
        SpecText text = editor.text();
        LanguageServices services = WorkbenchSpecs.services();
        return services.declaration(text, region.getOffset())
                .map(target -> new IHyperlink[] {
                    new Link(
                            services.hover(text, region.getOffset())
                                    .map(HoverText::span)
                                    .orElse(new Span(region.getOffset(), 1)),
                            target)
                })
                .orElse(null);
    }

    /** The underlined text, and where it leads. */
    private record Link(Span span, SourceLocation target) implements IHyperlink {
        @Override
        public IRegion getHyperlinkRegion() {
            return new Region(span.offset(), span.length());
        }

        @Override
        public String getTypeLabel() {
            return "Declaration";
        }

        @Override
        public String getHyperlinkText() {
            return "Open Declaration";
        }

        @Override
        public void open() {
            WorkspacePaths.open(target);
        }
    }
}
